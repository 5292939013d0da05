"""Whatever a class hands in, each student comes out once, under their own name."""

import unicodedata
import zipfile
from pathlib import Path

import pytest

from solitaire_widget import SolitaireError
from solitaire_widget.bots._submissions import submissions_in

WORK, OTHER = "def bot(view):\n    return 'é'\n", "def bot(view):\n    return None\n"
STARTER = (Path(__file__).parents[2] / "notebooks" / "project.py").read_text("utf-8")


def written(folder, files):
    """A name that ends in .zip may have files of its own."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.mkdir()
        elif isinstance(content, dict):
            zipped(written(folder / ".scratch" / name, content), path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(folder, path, inside=""):
    with zipfile.ZipFile(path, "w") as archive:
        for file in folder.rglob("*"):
            archive.write(file, Path(inside, file.relative_to(folder)))
    return path


def found(*given):
    return {
        one.full_name: one.fault or one.source.replace("\r\n", "\n")
        for one in submissions_in(given, ["bot"])
    }


CLASS = {
    "ada.py": WORK,
    "ada.pdf": "a report",
    "bob.py.txt": WORK.replace("\n", "\r\n").encode("cp1252"),
    "cy.PY": WORK.encode("utf-16"),
    "project (1).py": WORK.encode("utf-8-sig"),
    "project (2).py": WORK,
    "marks.csv.py": WORK,
    "dee.ipynb": "{}",
    "eve/src/solution.py": WORK,
    "eve/project.py": STARTER,
    "eve/helper.py": "x = 1",
    "eve/data.zip": "damaged",
    "eve/.ipynb_checkpoints/project-checkpoint.py": OTHER,
    "fay/project.py": WORK,
    "fay/project (1).py": OTHER,
    "gus": None,
    "hal.zip": {"project/project.py": WORK, "project/old.py": OTHER, "__MACOSX/._project.py": "\0"},
    "ian.zip": "not a zip",
    "jan.py": "#" * 6 * 10**6,
    unicodedata.normalize("NFD", "Łukasz Wójcik_17_assignsubmission_file_/project (1).py"): WORK,
    "Mo Li_18_assignsubmission_file_project.py": WORK,
    "Mo Li_18_assignsubmission_file_report.docx": "",
    "Mo Li_19_assignsubmission_onlinetext/onlinetext.html": "",
    ".DS_Store": "",
}
ROWS = dict.fromkeys(["ada", "bob", "cy", "project (1)", "project (2)", "marks.csv", "eve"], WORK)
ROWS |= dict.fromkeys(["hal", "Łukasz Wójcik (17)", "Mo Li (18)"], WORK) | {
    "dee": "there is no .py file, only dee.ipynb",
    "fay": "the answer could be in project (1).py or project.py: keep just one",
    "gus": "there is no file",
    "ian": "ian.zip can't be opened: File is not a zip file",
    "jan": "jan.py is larger than 5 MB",
    "Mo Li (19)": "there is no .py file, only onlinetext.html",
}


def test_a_class_is_the_same_as_a_folder_a_zip_or_a_list(tmp_path):
    folder = written(tmp_path / "class", CLASS)
    assert found(folder) == ROWS
    assert found(zipped(folder, tmp_path / "all.zip")) == ROWS
    assert found(zipped(folder, tmp_path / "wrapped.zip", "Assignment 1")) == ROWS
    files = [path for path in folder.iterdir() if path.suffix in (".py", ".pdf", ".ipynb", ".docx")]
    assert found(*files).items() <= ROWS.items()
    assert len(found(*files)) == 7


@pytest.mark.parametrize(
    ("files", "given", "name"),
    [
        (["ada/project.py", "ada/report.pdf"], "ada/project.py", "ada"),
        (["ada/project.py", "ada/project.ipynb", "ada/2-blind-search.ipynb"], "ada", "ada"),
        (["class/ada/project.py"], "class", "ada"),
        (["late/ada.py"], "late", "ada"),
        (["class/project (1).py", "class/bob.py"], "class/project (1).py", "project (1)"),
        (["A_1_assignsubmission_file/mine.py"], "A_1_assignsubmission_file/mine.py", "A (1)"),
        (["submission/Project_final.py"], "submission/project.py", "submission"),
    ],
)
def test_one_student_has_the_name_that_the_class_gave_them(tmp_path, files, given, name):
    assert found(written(tmp_path, dict.fromkeys(files, WORK)) / given) == {name: WORK}


def test_a_zip_from_a_mac_does_not_say_that_its_names_are_unicode(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        archive.writestr("##ukasz.py", WORK)
    path.write_bytes(path.read_bytes().replace(b"##", "Ł".encode()))
    assert found(path) == {"Łukasz": WORK}


def test_namesakes_from_two_folders_both_get_a_row(tmp_path):
    written(tmp_path, {"monday/ada.py": WORK, "friday/ada.py": OTHER})
    rows = found(tmp_path / "monday", tmp_path / "friday", tmp_path / "monday")
    assert rows == {"monday-ada": WORK, "friday-ada": OTHER}


@pytest.mark.parametrize(
    ("given", "cause"),
    [("adda.py", "no file or folder"), ("empty", "is empty"), ("bad.zip", "can't be opened")],
)
def test_the_lecturer_s_own_slip_is_an_error(tmp_path, given, cause):
    with pytest.raises(SolitaireError, match=cause):
        found(written(tmp_path, {"ada.py": WORK, "empty": None, "bad.zip": ""}) / given)
