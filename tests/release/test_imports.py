import ast
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src" / "mineproof"


def test_only_the_kernel_is_imported_through_the_top_of_the_package():
    """Anything else that came that way would slip past import-linter's contracts."""
    names = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.level or node.module == "mineproof"):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names if alias.name == "mineproof")
    assert names == {"_kernel"}
