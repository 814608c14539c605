import base64
import glob
import os
import re
from collections.abc import Mapping
from pathlib import Path

from encoding import digest


# helper: expand_path
def expand_path(path: str) -> str:
    if not path.startswith("~"):
        return path
    if path[1:2] not in ("", "/", "\\"):
        raise ValueError(f"{path} names the home folder of another user")
    return os.path.normpath(os.path.expanduser(path))


# helper: absolute_path
def absolute_path(path: str) -> str:
    return Path(os.path.abspath(path)).as_posix()


# helper: read_file
def read_file(path: str) -> str:
    # Reading in text mode would change the file's line ends.
    return Path(expand_path(path)).read_bytes().decode()


# helper: file_base64
def file_base64(path: str) -> str:
    return base64.b64encode(Path(expand_path(path)).read_bytes()).decode()


# helper: file_digest
def file_digest(algorithm: str, notation: str, path: str) -> str:
    return digest(algorithm, notation, Path(expand_path(path)).read_bytes())


# helper: file_exists
def file_exists(path: str) -> bool:
    file = Path(expand_path(path))
    if file.exists() and not file.is_file():
        raise ValueError(f"{path} is not a regular file")
    return file.exists()


# helper: file_set
def file_set(folder: str, pattern: str) -> list[str]:
    """List the files that match a pattern, in which {a,b} gives a choice."""
    if choice := re.search(r"\{([^{}]*)\}", pattern):
        before, after = pattern[: choice.start()], pattern[choice.end() :]
        sets = [file_set(folder, before + c + after) for c in choice[1].split(",")]
        return sorted(set().union(*sets))
    if re.search(r"\[(?![^]]+\])|\{", pattern):
        raise ValueError(f"{pattern} has a bracket that is not closed")
    root = expand_path(folder) or "."
    pattern = os.path.normpath(root + "/" + pattern.replace("[^", "[!"))
    found = filter(
        os.path.isfile, glob.glob(pattern, recursive=True, include_hidden=True)
    )
    return sorted({Path(os.path.relpath(file, root)).as_posix() for file in found})


# helper: template_file
def template_file(path: str, variables: Mapping[str, str]) -> str:
    """Fill in each ${name} in a file."""

    def fill(found: re.Match[str]) -> str:
        if found[0] in ("$${", "%%{"):
            return found[0][1:]
        if found[1] not in variables:
            raise ValueError(f"{path} has {found[0]}, which is not a given variable")
        return variables[found[1]]

    return re.sub(r"\$\$\{|%%\{|\$\{\s*([\w-]+)\s*\}|[$%]\{", fill, read_file(path))
