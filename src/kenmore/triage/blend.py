"""A small logistic regression that keeps to its starting weights until the data say otherwise."""

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.triage.policy import log_loss, sigmoid

_GROUP_STIFFNESS = 25  # How much harder it is to move a weight for one group alone.


def chances_of(traits: Array, groups: Array, weights: Array) -> Array:
    return sigmoid(np.einsum("ij,ij->i", traits, weights[groups]))


def fit_blend(
    traits: Array, groups: Array, truths: Array, prior: Array, stiffness: float, counts: Array
) -> Array:
    """A row of weights for each of the rows of `prior`, which `groups` index."""
    from scipy import optimize, sparse  # Slow to import, and only training needs them.

    members = sparse.csr_array(
        (counts, (groups, np.arange(len(groups)))), (len(prior), len(groups))
    )
    penalties = stiffness * np.append(1, [_GROUP_STIFFNESS] * len(prior))[:, None]

    def weights_at(point: Array) -> Array:
        changes = point.reshape(len(penalties), -1)
        return np.asarray(prior + changes[0] + changes[1:])

    def loss(point: Array) -> tuple[float, Array]:
        logits = np.einsum("ij,ij->i", traits, weights_at(point)[groups])
        slopes = members @ (traits * (sigmoid(logits) - truths)[:, None])
        pull = (penalties * point.reshape(len(penalties), -1)).ravel()
        value = counts @ log_loss(logits, truths) + pull @ point / 2
        return value, np.append(slopes.sum(axis=0), slopes) + pull

    start, limits = np.zeros(len(penalties) * prior.shape[1]), {"maxiter": 150, "ftol": 1e-6}
    return weights_at(optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=limits).x)


def capped_logit(chances: Array) -> Array:
    """Within about 7 of 0, so that no one certainty outweighs a blend's other traits."""
    chances = np.clip(chances, 1e-3, 1 - 1e-3)
    return np.asarray(np.log(chances / (1 - chances)))
