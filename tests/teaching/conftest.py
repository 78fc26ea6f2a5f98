import shutil

import pytest
from newsroom import only, stories

import kenmore


@pytest.fixture
def project(tmp_path):
    return kenmore.Project(tmp_path / "news.project")


@pytest.fixture(scope="session")
def trained_file(tmp_path_factory):
    project = kenmore.Project(tmp_path_factory.mktemp("trained") / "news.project")
    project.imports.add(stories(60))
    project.imports.add(only(stories(540, 60)))
    project.retrain()
    return project.path


@pytest.fixture
def trained(trained_file, tmp_path):
    """600 stories, of which the first 60 came with labels and answers."""
    return kenmore.Project(shutil.copy(trained_file, tmp_path))
