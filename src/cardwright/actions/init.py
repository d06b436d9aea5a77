"""A small starter project."""

from pathlib import Path
from typing import NamedTuple

from cardwright import settings
from cardwright.files import PathLike, create_file, reporting_write_errors, shown
from cardwright.model import Diagnostic, Location, error, raise_on_error
from cardwright.outputs import DEFAULT_OUT
from cardwright.project.root import DEFAULT_SOURCES, LOCK_NAME

_SETTINGS = r"""# Every setting is optional. This file also marks the project's root.

# exclude = ["drafts", "*.old.md"]
# variants = 50
# macros = '\newcommand{\R}{\mathbb{R}}'
"""
_CARDS = r"""TARGET DECK: Starter

## Derivatives

> [!question]- What is the derivative of $\sin x$?
> $\cos x$

Q: State the product rule.
A: $$(fg)' = f'g + fg'$$

A function that is {{c1::differentiable}} at a point is also {{c2::continuous}} there.

Q: Which function is its own derivative?
- [ ] $\ln x$
- [x] $e^x$
- [ ] $x^2$

## Problems

Q: What is the slope of $f(x) = @a x^2 + @b x$ at $x = @p$?
A: $f'(@p) = 2 \cdot @a \cdot @p + @b = @slope$
```numbers
a ~ integers(2, 9)
b ~ integers(2, 9)
p ~ integers(2, 9)
answer slope = 2 * a * p + b
check slope == derivative(a * x^2 + b * x, x, p)
mistake slope = a * p + b    # dropped the factor 2 that the power rule brings down
```
"""
_FILES = {
    settings.FILE_NAME: _SETTINGS,
    f"{DEFAULT_SOURCES}/starter.md": _CARDS,
    ".gitignore": f"/{DEFAULT_OUT}/\n",
}


class InitResult(NamedTuple):
    created: tuple[Path, ...]
    kept: tuple[Path, ...]
    """Those that were there already."""
    warnings: tuple[Diagnostic, ...] = ()


def init(folder: PathLike = ".") -> InitResult:
    """Make a project in `folder` that builds. No file is ever overwritten."""
    root = Path(folder).absolute()
    _refuse_to_split_a_project(root)
    created, kept = [], []
    for name, text in _FILES.items():
        path = root / name
        if create_file(path, text):
            created.append(path)
        else:
            kept.append(path)
    return InitResult(tuple(created), tuple(kept))


def _refuse_to_split_a_project(root: Path) -> None:
    """New settings would make this folder a root of its own, cut off from the lock that knows its cards."""
    with reporting_write_errors(root):
        is_root = (root / LOCK_NAME).exists() or (root / settings.FILE_NAME).exists()
        if not is_root and root.is_dir() and any(root.iterdir()):
            message = "this folder is part of the project whose lock is {}; name a new folder instead"
            locks = [above / LOCK_NAME for above in root.resolve().parents if (above / LOCK_NAME).exists()]
            raise_on_error(error(Location(shown(root)), message.format(shown(lock))) for lock in locks[:1])
