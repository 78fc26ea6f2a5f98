import numpy as np
from scipy import sparse
from scipy.special import expit

from kenmore.triage.logistic import fit_logistic


def test_the_weights_are_where_the_regularised_loss_is_flat():
    random = np.random.default_rng(0)
    cues = sparse.random_array((300, 50), density=0.05, format="csr", dtype=np.float32, rng=random)
    dense = random.normal(scale=0.3, size=(300, 4))
    targets = random.random((300, 2)) < expit(cues @ random.normal(size=(50, 2)) + 3 * dense[:, :2])
    solved = np.vstack(fit_logistic(cues, dense, targets, 10.0))
    inputs = np.column_stack([cues.toarray(), dense, np.ones(300)])

    def gradient(weights):
        return np.abs(weights + 10 * inputs.T @ (expit(inputs @ weights) - targets)).max()

    assert gradient(solved) < 0.02 * gradient(0 * solved)
