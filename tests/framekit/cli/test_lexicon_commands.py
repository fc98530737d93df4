import json
import shutil
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from framekit import FramekitError, framenet
from framekit.cli import app
from framekit.lexicon import corpora


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setattr(corpora, "_data_folders", lambda: [tmp_path])


def test_frame_works_without_a_copy_and_says_how_to_get_one(nothing_installed):
    result = invoke("frame", "Killing")
    assert "Victim [Sentient]" in result.stdout and "Killing -> Death" in result.stdout
    assert "framekit data install framenet" in result.stderr


@pytest.mark.corpus
def test_frame_shows_definitions_from_the_users_copy(nltk_corpora):
    assert "causes the death of the Victim." in invoke("frame", "Killing").stdout


def test_frame_reads_a_users_lexicon(data):
    own = ("--lexicon", data / "framenet")
    assert "Ein Käufer erwirbt eine Ware." in invoke("frame", "Kauf", *own).stdout
    shown = json.loads(invoke("frame", "Kauf", "--json", *own).stdout)
    assert (shown["name"], shown["relations"][0]["parent"]) == ("Kauf", "Erwerb")
    assert json.loads(invoke("frame", "kaufen", "--word", "--json", *own).stdout) == [
        {"frame": "Kauf"}
    ]


def test_infer_shows_steps_and_roles():
    assert "Victim -> Protagonist" in invoke("infer", "Killing", "Death").stdout
    assert invoke("infer", "Death", "Killing").stdout == "Death does not imply Killing\n"


def test_infer_takes_a_file_of_rules(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        '[[implies]]\nsource = "Sentencing"\ntarget = "Imprisonment"\n'
        'roles = {Convict = "Prisoner"}\n'
    )
    question = ("infer", "Sentencing", "Imprisonment", "--json")
    assert not json.loads(invoke(*question).stdout)["implies"]
    assert json.loads(invoke(*question, "--rules", rules).stdout)["roles"] == {
        "Convict": "Prisoner"
    }


def test_install_downloads_through_nltk_once(nothing_installed, monkeypatch, data, tmp_path):
    asked = []

    def download(package, download_dir, **_):
        asked.append(package)
        shutil.make_archive(f"{download_dir}/corpora/{package}", "zip", data, "framenet")

    monkeypatch.setitem(sys.modules, "nltk", SimpleNamespace(download=download))
    for _ in range(2):
        path = invoke("data", "install", "framenet").stdout.strip()
    assert asked == ["framenet_v17"] and "Kauf" in framenet(path)
    listed = json.loads(invoke("data", "list", "--json").stdout)
    assert [row["name"] for row in listed if row["installed"]] == ["framenet"]


def test_a_failed_download_is_a_short_error(nothing_installed, monkeypatch):
    def download(*_, **__):
        raise ValueError("no route")

    monkeypatch.setitem(sys.modules, "nltk", SimpleNamespace(download=download))
    with pytest.raises(FramekitError, match="could not download wordnet: no route"):
        invoke("data", "install", "wordnet")


@pytest.mark.parametrize("name", ["folder", "lexicon.gz"])
def test_export_writes_what_framenet_reads(data, tmp_path, name):
    invoke("data", "export", tmp_path / name, "--lexicon", data / "framenet")
    assert framenet(tmp_path / name).links == framenet(data / "framenet").links


def test_the_version_is_that_of_the_package(run):
    assert run("--version").stdout == f"framekit {version('framekit')}\n"
