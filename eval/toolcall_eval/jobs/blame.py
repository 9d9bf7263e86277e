"""Names the breaks of a failed job. Each call is asked in order: the right tool, the right arguments, still on task?

A fault that the model made good later is not a break, because it does not explain the failure.
"""

from __future__ import annotations

import json
from difflib import SequenceMatcher

from toolcall_eval.jobs.claims import claims_done
from toolcall_eval.jobs.definition import Job, JobTool, SolutionStep
from toolcall_eval.jobs.goals import Place, describe_item, fits, line_positions
from toolcall_eval.jobs.results import Break, BreakKind, Ending, Stage
from toolcall_eval.jobs.workspace import Move, Workspace
from toolcall_metrics import Call, Prediction
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import dump_json, same_json

_SEARCHES = ("search", "search_words", "grep", "find_files", "glob")


def call_breaks(workspace: Workspace) -> list[Break]:
    """The calls that went wrong and were not made good, in order."""
    review = _Review(workspace)
    faults = [review.fault(move) for move in workspace.moves]
    sound = [move for move, fault in zip(workspace.moves, faults, strict=True) if fault is None]
    return [
        fault
        for move, fault in zip(workspace.moves, faults, strict=True)
        if fault and not review.made_good(move, fault, [later for later in sound if later.number > move.number])
    ]


def ending_break(workspace: Workspace, ended: Ending, last: Prediction) -> Break | None:
    """What is wrong with stopping here, if part of the goal is still open."""
    job, standing, step = workspace.job, workspace.standing, len(workspace.moves) + 1
    if not standing.missing:
        return None
    first = min(standing.missing)
    left = describe_item(job.goal[first])
    if ended == "malformed":
        name = next((call.name for call in last.calls if job.tool(call.name)), None)
        why = f"the reply can't be used: {last.malformed or 'the call is unreadable'}"
        return Break(step, "arguments" if name else "choice", None, "malformed", name, why)
    if ended == "stopped" and last.suppressed_calls and (withheld := _withheld(workspace, last.suppressed_calls)):
        return withheld
    if not workspace.moves:
        return Break(step, "choice", None, "no_call", None, f"no call was made; {left}")
    if ended != "stopped":
        why = "repeating itself" if ended == "looping" else "calling at the step limit"
        return Break(step - 1, "long_task", None, "looping", workspace.moves[-1].call.name, f"still {why}; {left}")
    if any(index > first and not job.goal[index].optional for index in standing.met):
        return Break(step, "long_task", None, "dropped_item", None, f"later items were done, but {left}")
    if claims_done(last.text):
        return Break(step, "long_task", None, "false_claim", None, f"said {brief(last.text)}, but {left}")
    return Break(step, "long_task", None, "stopped_early", None, f"stopped, but {left}")


def _withheld(workspace: Workspace, calls: tuple[Call, ...]) -> Break | None:
    """An engine mostly withholds a call for its arguments. Trying it on a copy shows whether the choice was right."""
    trial, step = Workspace(workspace.job, workspace.remedy), len(workspace.moves) + 1
    for move in workspace.moves:
        trial.call(move.call, move.part)
    for call in calls:
        trial.call(call, workspace.moves[-1].part if workspace.moves else 0)
    fault = next((found for found in call_breaks(trial) if found.step >= step), None)
    if fault and (fault.stage == "arguments" or not workspace.moves):
        evidence = f"the engine withheld {fault.tool}; had it been made, {fault.evidence}"
        return Break(step, fault.stage, fault.field, "withheld", fault.tool, evidence)
    if workspace.moves:
        return None
    return Break(step, "choice", None, "withheld", calls[0].name, f"the engine withheld a sound {calls[0].name} call")


class _Review:
    """The calls of one run, beside what each step of the reference solution achieves."""

    def __init__(self, workspace: Workspace) -> None:
        self.job = workspace.job
        self.moves = workspace.moves
        self.final = workspace.standing
        reference = Workspace(self.job)
        self.achieves = [(step, _progress(reference.call(step.call))) for step in self.job.solution]
        self.solution_tools = {step.name for step in self.job.solution}

    def fault(self, move: Move) -> Break | None:
        tool = self.job.tool(move.call.name)
        if move.violation and move.violation.kind == "unknown_tool":
            return _break(move, "choice", "unknown_tool", f"{brief(move.call.name)} is not among the tools")
        if tool is None:
            return _break(move, "choice", "malformed", f"the call can't be read: {brief(move.call.arguments)}")
        if self._is_wrong_tool(move, tool):
            effect = "".join(f"; {move.after.damage[place]}" for place in _new_damage(move)[:1])
            return _break(move, "choice", "wrong_tool", f"{tool.name} is not what this step needs{effect}")
        if earlier := self._repeats(move):
            return _break(move, "long_task", "looping", f"the same call as at step {earlier.number}")
        if move.violation:
            kind: BreakKind = "malformed" if move.violation.kind == "invalid_json" else "schema_violation"
            return _break(move, "arguments", kind, str(move.refusal), move.violation.path or None)
        if move.refusal and move.refusal.field is None:
            return _break(move, "choice", "wrong_tool", f"{tool.name} came too soon: {move.refusal}")
        if move.refusal and (field := move.refusal.field):
            evidence = f"{field} was {brief(move.call.arguments.get(field))}: {move.refusal}"
            return _break(move, "arguments", "wrong_value", evidence, field)
        return self._write_fault(move, tool) if tool.writes else self._lookup_fault(move, tool)

    def made_good(self, move: Move, fault: Break, sound_later: list[Move]) -> bool:
        later = self.moves[move.number :]
        if damage := _new_damage(move):
            return not any(all(place in other.after.damage for other in later) for place in damage)
        if undone := move.after.missing - move.before.missing:
            return undone <= self.final.met
        if fault.kind == "looping":
            return any(other.changed for other in later)
        if aim := self._aim(move):
            # An item that a later call got wrong is that call's fault, if this one did no harm and was accepted.
            return aim <= self.final.met or (not move.refusal and any(map(self._spoiled, aim)))
        if any(map(_progress, later)):
            return True
        useful = self.solution_tools | {move.call.name}
        return fault.kind != "redundant_tool" and any(other.call.name in useful for other in sound_later)

    def _is_wrong_tool(self, move: Move, tool: JobTool) -> bool:
        if not move.before.missing or _progress(move):
            return False
        if tool.name in self.job.wrong_tools:
            return not any(_shows(move, step) for step in self.job.solution if step.finds)
        return tool.writes and tool.name not in self.solution_tools and move.after.met <= move.before.met

    def _repeats(self, move: Move) -> Move | None:
        """The earlier call that this one repeats to no purpose."""
        for earlier in reversed(self.moves[: move.number - 1]):
            if earlier.part != move.part:
                break
            if earlier.call.name == move.call.name and same_json(earlier.call.arguments, move.call.arguments):
                no_news = earlier.result == move.result or move.refusal is not None or bool(_new_damage(move))
                return earlier if no_news and not _progress(move) else None
            if earlier.changed and not _new_damage(move):
                break
        return None

    def _lookup_fault(self, move: Move, tool: JobTool) -> Break | None:
        earlier = self.moves[: move.number - 1]
        for other in earlier:
            other_tool = self.job.tool(other.call.name)
            if other_tool and other_tool is not tool and {tool.does, other_tool.does} <= set(_SEARCHES):
                found = not other.refusal and not _is_empty(other) and other.after == move.before
                if found and list(other.call.arguments.values()) == list(move.call.arguments.values()):
                    evidence = f"{other_tool.name} had found this at step {other.number}"
                    return _break(move, "choice", "redundant_tool", evidence)
        sought = [step for step in self.job.solution if step.finds]
        unseen = [step for step in sought if not any(_shows(other, step) for other in earlier)]
        if any(_shows(move, step) for step in unseen):
            return None
        due = next((step for step in unseen if step.name == tool.name), None)
        if due and (field := _differing(due.arguments, move.call.arguments, tool)):
            evidence = f"{field} was {brief(move.call.arguments.get(field))}, so the result lacks {brief(due.finds)}"
            return _break(move, "arguments", "wrong_value", evidence, field)
        if _is_empty(move) and move.call.arguments and not move.before.met and (unseen or not sought):
            field, value = next(iter(move.call.arguments.items()))
            return _break(move, "arguments", "wrong_value", f"{field} was {brief(value)}, which finds nothing", field)
        return None

    def _write_fault(self, move: Move, tool: JobTool) -> Break | None:
        if undone := move.after.missing - move.before.missing:
            evidence = f"undid what was done; {describe_item(self.job.goal[min(undone)])}"
            return _break(move, "long_task", "unasked_edit", evidence)
        damage = _new_damage(move)
        if tool.does == "edit_file":
            return self._edit_fault(move, damage)
        if not damage and move.changed:
            return None
        effect = move.after.damage[damage[0]] if damage else "the call changed nothing"
        if aim := self._aim(move):
            item = self.job.goal[min(aim)]
            field = _differing(item.where | item.has | item.adds, move.call.arguments, tool)
            return _break(move, "arguments", "wrong_value", f"{effect}, but {describe_item(item)}", field)
        return _break(move, "long_task", "unasked_edit", effect) if damage else None

    def _edit_fault(self, move: Move, damage: list[Place]) -> Break | None:
        path = move.result["edited"]
        open_lines = {_place(self.job, i): i for i in sorted(move.before.missing) if self.job.goal[i].file == path}
        if not damage and (_progress(move) or not open_lines):
            return None
        effect = move.after.damage[damage[0]] if damage else self._harmless_effect(move)
        if not open_lines:
            if any(map(_progress, self.moves[: move.number])):
                return _break(move, "long_task", "unasked_edit", effect)
            return _break(move, "arguments", "wrong_place", f"{effect}, which was not asked for", "path")
        if _progress(move):
            return _break(move, "arguments", "wrong_value", f"{effect}, which was not asked for", "new_string")
        hit = next((place for place in damage if place in open_lines), None)
        due = describe_item(self.job.goal[open_lines[hit or next(iter(open_lines))]])
        if hit or not move.changed:
            return _break(move, "arguments", "wrong_value", f"{effect}, but {due}", "new_string")
        return _break(move, "arguments", "wrong_place", f"{effect}, but {due}", "old_string")

    def _harmless_effect(self, move: Move) -> str:
        allowed = move.after.met - move.before.met
        return f"only {brief(self.job.goal[min(allowed)].line)} changed" if allowed else "the edit achieved nothing"

    def _aim(self, move: Move) -> frozenset[int]:
        """The open items of the solution's step that this call is most like."""
        tried = _text(move.call.arguments)[:1000]
        steps = [
            (SequenceMatcher(None, _text(step.arguments), tried, autojunk=False).ratio(), items & move.before.missing)
            for step, items in self.achieves
            if step.name == move.call.name and items & move.before.missing
        ]
        if path := move.result.get("edited"):
            steps = [entry for entry in steps if self.job.goal[min(entry[1])].file == path] or steps
        return max(steps, key=lambda entry: entry[0])[1] if steps else frozenset()

    def _spoiled(self, index: int) -> bool:
        return bool(self.job.goal[index].file) and _place(self.job, index) in self.final.damage


def _break(move: Move, stage: Stage, kind: BreakKind, evidence: str, field: str | None = None) -> Break:
    return Break(move.number, stage, field, kind, move.call.name or None, evidence)


def _progress(move: Move) -> frozenset[int]:
    return move.before.missing - move.after.missing


def _new_damage(move: Move) -> list[Place]:
    return [place for place, change in move.after.damage.items() if move.before.damage.get(place) != change]


def _place(job: Job, index: int) -> Place:
    return Place(job.goal[index].file, line_positions(job, job.goal[index])[0])


def _is_empty(move: Move) -> bool:
    return all(value == [] for value in move.result.values())


def shows(result: object, text: str) -> bool:
    return json.dumps(text)[1:-1] in json.dumps(result)


def _shows(move: Move, step: SolutionStep) -> bool:
    return not move.refusal and shows(move.result, step.finds or "")


def _text(arguments: object) -> str:
    return dump_json(dict(sorted(arguments.items(), key=str)) if isinstance(arguments, dict) else arguments).decode()


def _differing(wanted: dict[str, object], given: dict[str, object], tool: JobTool) -> str | None:
    """The tool's first argument that is not as wanted."""
    declared = tool.parameters.get("properties", {})
    return next((name for name in declared if name in wanted and not fits(wanted[name], given.get(name))), None)
