"""Stable-Baselines3 needs PyTorch, so its checks run in an environment of their own."""

from hosts.installed import installed, run


def test_the_real_sb3_contrib():
    options = ["-q", "-o", "addopts=", "-p", "no:cacheprovider", "--noconftest"]
    printed = run(installed("sb3/bin/python"), "-m", "pytest", *options, "tests/hosts/in_sb3.py")
    assert " passed" in printed and "skipped" not in printed
