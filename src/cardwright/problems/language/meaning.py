"""What an answer's formula says about how it is asked and marked."""

from collections.abc import Mapping

from cardwright.model.answer import RequiredForm
from cardwright.problems.api import Answer
from cardwright.problems.language.evaluation import TRUTHS
from cardwright.problems.language.syntax import TEXT, VARIABLE, Node

FORMS = {
    "factor": RequiredForm.FACTORED,
    "expand": RequiredForm.EXPANDED,
    "simplify": RequiredForm.SIMPLIFIED,
}
_CONDITIONS = ("==", "!=", "<", "<=", ">", ">=", "and", "or", "not")
_UNORDERED = ("eigenvalues", "roots")


def outermost(tree: Node, definitions: Mapping[str, Node]) -> Node:
    """The formula itself, or the one that it names."""
    while tree.head == VARIABLE and tree.value in definitions:
        tree = definitions[tree.value]
    return tree


def as_its_formula_implies(answer: Answer, definitions: Mapping[str, Node]) -> Answer:
    tree = inner = outermost(definitions[answer.name], definitions)
    while inner.head in FORMS:
        inner = outermost(inner.arguments[0], definitions)
    is_row = (tree.head, len(tree.arguments)) == ("x[]", 2)
    is_eigenvector = is_row and outermost(tree.arguments[0], definitions).head == "eigenvectors"
    return answer._replace(
        form=FORMS.get(tree.head, "") if answer.symbols else "",
        up_to_constant=answer.up_to_constant or (inner.head, len(inner.arguments)) == ("integrate", 2),
        any_order=answer.any_order or tree.head in _UNORDERED,
        stand_in=tree.head if tree.head in _UNORDERED else "eigenvector" * is_eigenvector,
        outcomes=_outcomes(tree, definitions),
    )


def _outcomes(tree: Node, definitions: Mapping[str, Node]) -> tuple[str | bool, ...]:
    found: dict[str | bool, None] = {}
    waiting, seen = [tree], set()
    while waiting:
        if id(node := outermost(waiting.pop(), definitions)) in seen:
            continue
        seen.add(id(node))
        if node.head == "if":
            waiting += node.arguments[1:]
        elif node.head in (TEXT, *_CONDITIONS) or (node.head == VARIABLE and node.value in TRUTHS):
            found |= dict.fromkeys([node.value] if node.head == TEXT else [True, False])
        else:
            return ()
    return tuple(found) if len(found) > 1 else ()
