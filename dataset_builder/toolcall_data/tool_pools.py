"""The built-in tools, and the named catalogs that are drawn from them."""

from dataclasses import dataclass
from functools import cache

from toolcall_data.source_files import read_folder, reading
from toolcall_metrics import InputError, Tool
from toolcall_metrics.errors import brief

_EXTRACTION_PREFIX = "extraction_"


@dataclass(frozen=True)
class PooledTool:
    """A tool with what the dataset knows about it. `twin` is the other of a confusable pair."""

    tool: Tool
    pool: str
    family: str
    twin: str | None = None


def catalog(name: str) -> tuple[Tool, ...]:
    """The tools of a built-in catalog, in order. The same tuple comes back each time."""
    # Extraction catalogs need pydantic, which the rest should not wait for.
    known = _extraction_catalogs() if name.startswith(_EXTRACTION_PREFIX) else _authored_catalogs()
    if name not in known:
        raise InputError(f"there is no built-in catalog {brief(name)}; choose from {', '.join(catalogs())}")
    return known[name]


def catalogs() -> dict[str, tuple[Tool, ...]]:
    """Every built-in catalog by name."""
    return _authored_catalogs() | _extraction_catalogs()


def twins() -> dict[str, str]:
    """For each tool of a confusable pair, the other."""
    return {name: pooled.twin for name, pooled in _authored_tools().items() if pooled.twin}


def authored_tool(name: str) -> PooledTool:
    return _authored_tools()[name]


def pooled_tools() -> list[PooledTool]:
    schemas = [PooledTool(tool, "extraction", "extraction") for (tool,) in _extraction_catalogs().values()]
    return [*_authored_tools().values(), *schemas]


def extraction_catalog_name(schema: str) -> str:
    return _EXTRACTION_PREFIX + schema.lower()


@cache
def _authored_tools() -> dict[str, PooledTool]:
    tools: dict[str, PooledTool] = {}
    for pool, entries in read_folder("tools").items():
        for entry in entries:
            with reading(f"tools/{pool}.yaml", entry, "name family harm description parameters", "twin"):
                if entry["name"] in tools:
                    raise InputError("another tool has this name")
                if entry["harm"] not in ("low", "high"):
                    raise InputError("harm must be low or high")
                tool = Tool(entry["name"], entry["description"], entry["parameters"], entry["harm"])
                tools[tool.name] = PooledTool(tool, pool, entry["family"], entry.get("twin"))
    return tools


@cache
def _authored_catalogs() -> dict[str, tuple[Tool, ...]]:
    tools = _authored_tools()
    found: dict[str, tuple[Tool, ...]] = {}
    for file, lists in read_folder("catalogs").items():
        for name, members in lists.items():
            where = f"sources/catalogs/{file}.yaml, {name}"
            if name in found:
                raise InputError(f"{where}: another catalog has this name")
            if faulty := [member for member in members if member not in tools or members.count(member) > 1]:
                raise InputError(f"{where}: {faulty[0]} is in no pool, or is listed twice")
            found[name] = tuple(tools[member].tool for member in members)
    return found


@cache
def _extraction_catalogs() -> dict[str, tuple[Tool, ...]]:
    from toolcall_data.extraction_schemas import SCHEMAS, schema_tool

    return {extraction_catalog_name(name): (schema_tool(model),) for name, model in SCHEMAS.items()}
