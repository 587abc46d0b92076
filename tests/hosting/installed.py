"""The product as a host installs it. This downloads packages, so it runs only when it is named.

PYTHONS lists the interpreters to try, like a PATH. The git URL installs what has been committed.
"""

import os
import re
import subprocess
import sys

import pytest
from django.conf import settings

from tests.hosting.visitor import Visitor, frame
from tests.server import ROOT, Server


def run(*command):
    subprocess.run([*map(str, command)], check=True, timeout=900)


@pytest.fixture(scope="module", params=os.environ.get("PYTHONS", sys.executable).split(os.pathsep))
def programs(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("kitchentable")
    run(request.param, "-m", "venv", home)
    return home / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_serves_the_whole_product(programs, source, tmp_path):
    pip = (programs / "pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "uninstall", "--yes", "kitchentable")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    run(*pip, "install", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))

    server = Server(tmp_path / "data", PYTHONPATH="")
    server.program, server.folder = [programs / "kitchentable"], tmp_path
    with server:
        ann = Visitor(server.url).sign_up("Ann")
        table = ann.play_bots("rummy")
        version, page = ann.version(table), ann.draw(table).text
        assert ann.version(table) == version + 1
        files = set(re.findall(r'/static/[^"#]+', page))
        assert {file.rpartition(".")[2] for file in files} >= {"css", "js", "svg"}
        assert all(ann.get(file).ok for file in files)
        with ann.socket(ann.play_bots("snap")) as room:
            assert frame(room, t="table")
        for language, _ in settings.LANGUAGES:
            guide = Visitor(server.url, **{"Accept-Language": language}).get("/how-to-play/").text
            assert ("Skip to the content" in guide) == (language == "en")
        server.manage("backup", "cards.zip")
        assert server.stop() == 0
    assert "Traceback" not in server.output
