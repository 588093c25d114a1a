"""After any edit, a build that has the earlier paper in its cache gives the uncached bytes."""

import json

import pytest

import nimreport
from nimreport.report import live
from nimreport.writers.layout.plan import Planner

NIM = {"game": "nim", "start": [2, 1], "player": "optimal"}
GROWING = {"game": "custom", "start": [1, 2], "rules": ["x + 1", "x * 3"], "end": "total > 5"}
PAPER = {
    "language": "en",
    "survey": False,
    "program_chapter": False,
    "sources": ["A book"],
    "appendices": [{"title": "Notes", "text": "A few words."}],
    "tasks": [NIM, GROWING | {"player": "optimal"}],
}
EDITS = {
    "name": {"title_page": {"student": {"name": "N"}}},
    "front pages' language": {"title_page": {"language": "uk"}},
    "longer introduction": {"introduction": "Word after word. " * 300},
    "source": {"sources": ["Another book"]},
    "one more source": {"sources": ["A book", "Another book"]},
    "standard": {"standard": "gost"},
    "margin": {"page": {"left": 20}},
    "ending": {"tasks": [NIM | {"last_move": "loses"}, PAPER["tasks"][1]]},
    "opener": {"tasks": [NIM | {"first": "opponent"}, PAPER["tasks"][1]]},
    "replay": {"tasks": [NIM, GROWING | {"player": "stall", "opponent": "stall"}]},
    "rule": {"tasks": [NIM, PAPER["tasks"][1] | {"rules": ["x * 3", "x + 1"]}]},
    "order": {"tasks": PAPER["tasks"][::-1]},
}


def build(folder, edit):
    scenario = folder / "paper.yaml"
    scenario.write_text(json.dumps(PAPER | edit))
    nimreport.build(scenario, folder / "out")
    return [(folder / "out" / f"report.{kind}").read_bytes() for kind in ("pdf", "html")]


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    return build(tmp_path_factory.mktemp("earlier"), {})


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_of_the_scenario(earlier, edit, tmp_path, monkeypatch):
    cached = build(tmp_path, edit)
    monkeypatch.setenv("NIMREPORT_NO_CACHE", "1")
    assert cached == build(tmp_path, edit) != earlier


def test_an_override_of_words_that_are_no_part_of_the_document(earlier, tmp_path, monkeypatch):
    (own := tmp_path / "templates" / "prose" / "en").mkdir(parents=True)
    (own / "document.toml").write_text('table = "Chart"')
    (own / "play.toml").write_text('[level]\neasy = "gentle"')
    cached = build(tmp_path, {})
    monkeypatch.setenv("NIMREPORT_NO_CACHE", "1")
    assert cached == build(tmp_path, {})
    assert cached[0] != earlier[0]
    assert b"gentle" in cached[1]


def test_a_new_name_lays_out_only_the_front_pages(earlier, tmp_path, monkeypatch):
    laid, lay = [], Planner.lay
    monkeypatch.setattr(Planner, "lay", lambda self, part: laid.append(part) or lay(self, part))
    monkeypatch.delattr(live._LiveData, "_solve")
    assert build(tmp_path, {"title_page": {"student": {"name": "M"}}}) != earlier
    assert {part.kind for part in laid} == {"cover", "front"}
