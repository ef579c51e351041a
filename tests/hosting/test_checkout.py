"""What a checkout gives the Docker image."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_git_for_windows_checks_out_the_same_bytes(tmp_path):
    names = ["deploy/keep-running", "Dockerfile", ".ci/run", "Makefile", "tests/formats/format-1.db"]

    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True, capture_output=True)

    for name in [*names, ".gitattributes"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    git("init")
    git("add", "--force", ".")
    git("checkout-index", "--all", "--prefix=out/")
    assert [name for name in names if (tmp_path / "out" / name).read_bytes() != (ROOT / name).read_bytes()] == []


def test_the_image_gets_every_file_that_the_build_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {Path(name).parts[0] for name in [project["readme"], *project["license-files"]]}
    copied = " ".join(re.findall(r"^COPY (.*) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE)).split()
    allowed = re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert needed <= set(copied) <= set(allowed)
