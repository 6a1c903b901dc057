"""The last shot of a short-lived fork of a large process."""
import pytest

from harness import REPORT, compile_program, functions, groups, record, report, run, total

LARGE = 500_000


def child_of(blocks, *options, **expected):
    record(compile_program("heir.c", "-fno-builtin"), blocks, options=options, **expected)
    return report()["processes"][1]


def own_blocks(child):
    return sorted((functions(group)[1], group["kind"], group["bytes"])
                  for group in groups(child, "work"))


def test_only_its_own_blocks_are_shown_and_they_are_as_in_a_full_scan():
    brief = child_of(LARGE)
    assert brief["snapshots"][-1]["omits_inherited"] and groups(brief) == groups(brief, "work")
    assert "--full-scan" in run(REPORT).stdout
    assert own_blocks(brief) == [
        *[("make_kept", "reachable", 24)] * 4, ("make_lost", "definite", 77),
        ("make_lost", "indirect", 33), ("resize_in_place", "reachable", 90),
        ("work", "definite", 11)]
    gate = run(REPORT, "--error-exitcode=9", "--errors-for=possible", status=9)
    assert "inherited was not scanned" in gate.stderr
    assert own_blocks(child_of(LARGE, "--full-scan")) == own_blocks(brief)


@pytest.mark.parametrize("blocks, options, status", [
    (100, [], 0), (LARGE, ["--full-scan"], 0), (LARGE, ["--error-exitcode=9"], 9)])
def test_a_full_scan_finds_what_it_inherited_and_lost(blocks, options, status):
    child = child_of(blocks, *options, status=status)
    assert not child["snapshots"][-1]["omits_inherited"]
    assert total(child, "make_inherited", "definite") == (1, 55)


def test_large_shared_memory_makes_later_children_brief_and_still_holds_their_blocks():
    record(compile_program("sharing_server.c", "-fno-builtin"))
    children = report()["processes"][1:]
    assert [child["snapshots"][-1]["omits_inherited"] for child in children] == (
        [False] * 16 + [True] * 12)
    kept = ("make_kept", "reachable", 24)
    assert [own_blocks(child) for child in children] == [
        [kept], [kept], [kept], [("make_kept", "definite", 24)], [kept], [kept], [kept]] * 4


def test_a_later_child_has_no_holders_only_if_a_glance_finds_all_its_blocks():
    record(compile_program("sharing_server.c", "-fno-builtin"))
    children = report("--holders")["processes"][1:]
    assert [number for number, child in enumerate(children)
            if not any(group["holders"] for group in groups(child))] == [20, 21, 27]
    assert "no types, holders or paths" in " ".join(run(REPORT).stdout.split())
    assert [number for number, child in enumerate(children)
            if "no types" in str(child["notes"])] == [20, 21, 27]


def test_children_that_were_glanced_at_are_not_folded_with_those_that_leak():
    record(compile_program("sharing_server.c", "-fno-builtin"), 2100, options=["--max-size=1M"])
    children = report()["processes"][1:]
    glanced = [child for child in children if "no types" in str(child["notes"])]
    assert max(child["stands_for"] for child in glanced) > 1
    assert sum(child["stands_for"] for child in glanced) == 2 * 300 - 5
    assert not any(groups(child, kinds="definite") for child in glanced)
    assert sum(total(child, "make_kept", "definite")[0] for child in children) == 300
