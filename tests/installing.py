"""What the tests of tests/routes share. They need Linux, git, python3.13, python3.14 and the network."""

import shutil
import subprocess
import sys

import pytest


def run(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
    output = done.stdout.decode("utf-8", "replace")
    assert done.returncode == 0, output[-6000:]
    return output


def uv_pip(*arguments):
    return run(sys.executable, "-m", "uv", "pip", *arguments, "--system-certs")


def find_python(name):
    return shutil.which(name) or pytest.skip(f"PATH에 {name}이 없습니다.")


def new_venv(python, folder, *packages):
    """The bin folder of an environment with pip and `packages`."""
    run(find_python(python), "-m", "venv", "--without-pip", folder)
    uv_pip("install", f"--python={folder / 'bin/python'}", "pip", *packages)
    return folder / "bin"


def nbval(bin_folder, *notebooks, **options):
    return run(bin_folder / "python", "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *notebooks, **options)
