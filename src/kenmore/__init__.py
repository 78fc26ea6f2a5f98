"""Learn from a few hundred labelled documents which ones matter, and see the precedents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kenmore.errors import (
    DataError,
    KenmoreError,
    ModelError,
    OutputError,
    ProjectError,
    WorkerError,
)

if TYPE_CHECKING:
    from kenmore.cases import CaseBase as CaseBase
    from kenmore.cases.estimator import CaseClassifier as CaseClassifier
    from kenmore.corpus import read as read
    from kenmore.model.estimator import KenmoreClassifier as KenmoreClassifier
    from kenmore.model.evaluation import evaluate as evaluate
    from kenmore.model.model import Model as Model
    from kenmore.model.model import load as load
    from kenmore.model.parsing import parse as parse
    from kenmore.model.tagging import Tagger as Tagger
    from kenmore.model.tagging import load_tagger as load_tagger
    from kenmore.model.tagging import train_tagger as train_tagger
    from kenmore.model.templates import extract as extract
    from kenmore.model.training import train as train
    from kenmore.project.lessons import Lessons as Lessons
    from kenmore.project.project import Project as Project
    from kenmore.resolvers.bundled import bundled_resolver as bundled_resolver
    from kenmore.resolvers.task import Resolver as Resolver
    from kenmore.resolvers.task import Task as Task
    from kenmore.runs.running import run as run

# Imported on first use: `kenmore --help` needs no numba, and classifying needs no scikit-learn.
_HOMES = {
    "CaseBase": "cases",
    "CaseClassifier": "cases.estimator",
    "KenmoreClassifier": "model.estimator",
    "Lessons": "project.lessons",
    "Model": "model.model",
    "Project": "project.project",
    "Resolver": "resolvers.task",
    "Tagger": "model.tagging",
    "Task": "resolvers.task",
    "bundled_resolver": "resolvers.bundled",
    "evaluate": "model.evaluation",
    "extract": "model.templates",
    "load": "model.model",
    "load_tagger": "model.tagging",
    "parse": "model.parsing",
    "read": "corpus",
    "run": "runs.running",
    "train": "model.training",
    "train_tagger": "model.tagging",
}

__all__ = ["DataError", "KenmoreError", "ModelError", "OutputError", "ProjectError", "WorkerError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kenmore' has no attribute '{name}'")
    return getattr(import_module(f"kenmore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
