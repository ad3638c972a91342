"""Example 11 on awkward trees, and its benchmark peers."""

import os
import runpy
import sys
from contextlib import ExitStack, redirect_stderr
from pathlib import Path

import pytest

from support import ROOT

SCRIPT = ROOT / "lesson_03" / "extras" / "11_big_repo.py"
PEER = ROOT / "bench" / "big_repo_peer.py"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or a terminal")


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *args: None)  # leave Ctrl-C to pytest

    def run(*args, script=SCRIPT):
        monkeypatch.setattr(sys, "argv", [str(script), *map(str, args)])
        runpy.run_path(str(script), run_name="__main__")
        out, err = capsys.readouterr()
        assert err == ""
        return out.splitlines()

    return run


def plant(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def test_it_counts_subfolders_but_not_hidden_ones_or_environments(tmp_path, run):
    files = {
        "top.py": b"import a\n",
        "pkg/deep/er.py": b"from a import b\nif b:\n    import c",
        "venv/a_package_of_that_name.py": b"x = 1\nimportant = 2\n",
        "folder.py/notes.txt": b"import nothing\n",
        ".git/hook.py": b"import a\n",
        "pkg/sandbox/pyvenv.cfg": b"",
        "pkg/sandbox/lib/site.py": b"import a\n",
        "science/conda-meta/history": b"",
        "science/site.py": b"import a\n",
    }
    assert run(plant(tmp_path / ".hidden_root", files)) == [
        "files: 3",
        "lines: 6",
        "import lines: 2",
        "largest files, in lines:",
        "       3  pkg/deep/er.py",
        "       2  venv/a_package_of_that_name.py",
        "       1  top.py",
        "scan tasks: 3",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "koi8-r", "shift_jis"])
def test_other_encodings_count(tmp_path, run, encoding):
    plant(tmp_path, {"a.py": "import a\r\n# привет\r\nimport b\r\n".encode(encoding)})
    assert run(tmp_path)[:3] == ["files: 1", "lines: 3", "import lines: 2"]


@pytest.mark.parametrize(("files", "tasks"), [(0, 0), (100, 100), (101, 51), (1001, 91)])
def test_many_files_share_tasks_and_none_is_lost(tmp_path, run, files, tasks):
    card = run(plant(tmp_path, {f"{n}.py": b"\n" * n for n in range(files)}))
    assert card[:2] == [f"files: {files}", f"lines: {sum(range(files))}"]
    assert card[4:-1] == [f"{n:>8}  {n}.py" for n in reversed(range(files))][:5]
    assert card[-1] == f"scan tasks: {tasks}"


@posix_only
def test_loops_are_harmless_and_unreadable_files_are_listed(tmp_path, run):
    plant(tmp_path, {"pkg/fine.py": b"\n"})
    (tmp_path / "pkg" / "up").symlink_to(tmp_path)
    (tmp_path / "folder.py").symlink_to("pkg")
    (tmp_path / "dangling.py").symlink_to("nowhere")
    (tmp_path / "itself.py").symlink_to("itself.py")
    os.mkfifo(tmp_path / "pipe.py")
    card = run(tmp_path)
    assert card[0] == "files: 1"
    assert card[-5:-1] == [
        "unreadable, and not counted: 3",
        "  dangling.py: No such file or directory",
        "  itself.py: Too many levels of symbolic links",
        "  pipe.py: Not a regular file",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs paths of 4,096 bytes")
def test_folders_nest_deeper_than_python_recurses(tmp_path, run):
    folders = [f"{tmp_path}{'/d' * depth}" for depth in range(1, 1201)]
    with ExitStack() as cleanup:  # pytest's own would recurse
        for folder in folders:
            os.mkdir(folder)
            cleanup.callback(os.rmdir, folder)
        Path(folder, "a.py").write_text("import a\n")
        cleanup.callback(os.remove, f"{folder}/a.py")
        card = run(tmp_path)
    assert (card[0], card[-2]) == ("files: 1", f"       1  {'d/' * 1200}a.py")


def test_a_closed_folder_is_listed(tmp_path, run, monkeypatch):
    plant(tmp_path, {"open.py": b"\n", "closed/secret.py": b"\n"})
    scandir = os.scandir

    def refuse_closed(path):  # chmod would stop neither root nor Windows
        if path == str(tmp_path / "closed"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse_closed)
    card = run(tmp_path)
    assert (card[0], card[-2]) == ("files: 1", "  closed/: Permission denied")


@posix_only
def test_a_name_with_control_characters_is_quoted(tmp_path, run):
    assert r"       1  '\x1b[2J\n.py'" in run(plant(tmp_path, {"\x1b[2J\n.py": b"\n"}))


@pytest.mark.parametrize(("name", "why"), [("gone", "does not exist"), ("a.py", "is not a folder")])
def test_a_path_that_is_no_folder_is_an_error(tmp_path, run, capsys, name, why):
    with pytest.raises(SystemExit) as stop:
        run(plant(tmp_path, {"a.py": b""}) / name)
    assert stop.value.code == 2
    assert f"{name}' {why}" in capsys.readouterr().err


@posix_only
def test_a_terminal_sees_progress_and_a_pipe_only_the_card(run):
    screen, terminal = os.openpty()
    piped = run()
    with open(terminal, "w") as stderr, redirect_stderr(stderr), open(screen, "rb", 0) as reader:
        assert run() == piped
        print("the end", file=stderr, flush=True)
        shown = b""
        while b"the end" not in shown:
            shown += reader.read(4096)
    assert b"scanned 1 of 4 files" in shown
    assert b"scanned 4 of 4 files" in shown


@pytest.mark.parametrize("flags", [[], ["--send-per-file"]])
def test_the_peers_print_the_same_card(tmp_path, run, flags):
    plant(tmp_path, {f"p{n % 3}/{n}.py": b"import a\n" * n for n in range(120)})
    assert run(tmp_path, *flags, script=PEER) == run(tmp_path)[:-1]
