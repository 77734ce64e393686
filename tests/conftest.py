import os
import shutil

import pytest

from lessonkit import precompute
from lessonkit_build.cache import Cache
from lessonkit_build.evaluation.jobs import Jobs
from tests.support.project import CACHE, ROOT, build


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a browser test often waits."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def precomputed():
    """Lets `@precomputed` functions use the build's cache."""
    jobs = Jobs(ROOT, ["sparse_coding"], CACHE)

    def locate(compute):
        return jobs.run("precomputed", f"{compute.__module__}.{compute.__name__}").value

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(precompute, "locate", locate)
        yield


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The lesson, in a folder with a space and an accent in its name, made once for all workers.

    Set BUILT_SITE to a finished build to have that copied instead.
    """

    def make(folder):
        if "BUILT_SITE" in os.environ:
            shutil.copytree(os.environ["BUILT_SITE"], folder, dirs_exist_ok=True)
        else:
            build(ROOT, folder)

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    return Cache(shared).folder("leçon creuse", make)
