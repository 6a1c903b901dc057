"""--managed: Mono's objects by class, what holds them, where they came from, and collections."""
import re
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from browser import chromium
from harness import (REPORT, SNAPSHOT, compile_program, functions, groups, launcher, record, report,
                     run, started, wait_for)
from live import Obeying
from managed import TIDY, classes, compile_all, log_profiler, log_profilers_shots, warnings

# How many objects Zoo.cs keeps, and the root that it keeps them by.
KEPT = {
    "Zoo.Box<Zoo.Boxed>": (100, "Zoo.Keeper.boxes"),
    "Zoo.Boxed": (100, "Zoo.Keeper.boxes"),
    "Zoo.Shelved": (5000, "Zoo.Shelf<Zoo.Shelved>.Items"),
    "Zoo.Tile[,]": (1, "Zoo.Keeper.grid"),
    "Zoo.Tile": (600, "Zoo.Keeper.grid"),
    "Zoo.Link": (1000, "Zoo.Keeper.chain"),
    "Zoo.Paired": (1, "Zoo.Keeper.pair"),
    "Zoo.Outer.Inner": (1, "Zoo.Outer.Inner.Only"),
    "Zoo.Handled": (13, "a GCHandle"),
    "Zoo.Attached": (17, "a ConditionalWeakTable"),
    "Annex.Exhibit": (11, "Annex.Hall.exhibits"),
    "Twin": (7, "Zoo.Shelf<Twin>.Items"),
    "Twin in Annex": (11, "Annex.Hall.exhibits"),
}
KEPT_BY_THREAD = {
    "Zoo.OnStack": (23, 'the stack of thread "holder"'),
    "Zoo.PerThread": (19, 'a thread-static field of thread "holder"'),
}


@pytest.fixture(scope="module")
def mono(tmp_path_factory):
    return compile_all(tmp_path_factory.mktemp("managed"))


@contextmanager
def running(command, *options, way="preload", env=None):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with started(*launcher(way, ["--managed", *options]), *command, env=TIDY | (env or {}),
                 text=False, bufsize=0, **pipes) as child:
        yield Obeying(child)


def assert_kept(wanted, *options):
    found = classes("--holders", *options)
    assert {name: (found[name]["objects"], found[name]["root"]) for name in wanted} == wanted
    assert "Zoo.Garbage" not in found and "<unnamed class>" not in found


def first_process(*options):
    return report(*options)["processes"][0]


def query(sql):
    with closing(sqlite3.connect("file:leaks.db?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchall()


def test_the_cache_is_blamed(mono, way):
    result = record(*mono["CacheLeak"], 4, 25000, way=way, options=["--managed", "--quiet"])
    assert (result.stdout, result.stderr) == ("cached 10000\n", "")
    session = classes("--holders")["Session"]
    assert (session["objects"], session["bytes"]) == (10000, 320000)
    assert session["root"] == "CacheLeak.cache"
    assert session["holders"] == [{"name": "CacheItem", "references": 10000}]
    assert re.search(r"320,000 +10,000 +32  Session\n  10,000 references from CacheItem\n"
                     r"  path: static CacheLeak.cache -> Dictionary<String,CacheItem> -> "
                     r"Dictionary.Entry<String,CacheItem>\[\] -> CacheItem -> Session\n",
                     run(REPORT, "--holders").stdout)


def figures(rows, pattern):
    """Of the classes that match. mprof-report tells neither assemblies nor roots by name."""
    def bare(row):
        return row["name"].split(" in ")[0]

    names = {row["name"] for row in rows}
    sums = Counter()
    for row in rows:
        if re.search(pattern, row["name"]):
            sums.update({(bare(row), field): row[field] for field in ("objects", "bytes")})
            for holder in row["holders"]:
                if holder["name"] in names:
                    sums[bare(row), "from", bare(holder)] += holder["references"]
    return sums


def profilers_figures(command, pattern):
    """As of the program's own last collection, which is when it has most."""
    run(*log_profiler("heapshot"), *command[1:])
    return max((figures(shot, pattern) for shot in log_profilers_shots()),
               key=lambda sums: sum(sums.values()))


def test_the_caches_figures_equal_mprof_reports(mono):
    command, pattern = [*mono["CacheLeak"], 4, 50000], r"Session|CacheItem|\.Hashtable"
    record(*command, options=["--managed"])
    ours = figures(classes("--holders").values(), pattern)
    assert ours == profilers_figures(command, pattern)
    assert ours["Session", "from", "CacheItem"] == 20000


def test_the_zoos_figures_equal_mprof_reports(mono):
    with running(mono["Zoo"]) as zoo:
        run(SNAPSHOT, zoo.pid)
        zoo.finish()
    pattern = r"Zoo\.|Annex\.|Twin"
    ours = figures(classes("--holders", "--snapshot=1").values(), pattern)
    assert ours == profilers_figures([*mono["Zoo"], "collect"], pattern)
    assert ours["Zoo.Link", "from", "Zoo.Link"] == 999


@pytest.mark.parametrize("options, env", [
    ([], {}), (["--no-jit"], {}), (["--transport=pipe"], {}), (["--managed=alloc"], {}),
    (["--managed=alloc", "--no-jit"], {}),
    ([], {"MONO_THREADS_SUSPEND": "preemptive"}), ([], {"MONO_THREADS_SUSPEND": "coop"}),
    ([], {"MONO_GC_PARAMS": "major=marksweep-conc-par,minor=simple-par"}),
    ([], {"MONO_GC_PARAMS": "major=marksweep,minor=split"})], ids=str)
def test_every_kind_of_root_is_named(mono, way, options, env):
    with running(mono["Zoo"], *options, way=way, env=env) as zoo:
        assert run(SNAPSHOT, zoo.pid).stdout == "1\n"
        assert_kept(KEPT | KEPT_BY_THREAD)
        zoo.finish()
    assert first_process()["class_snapshot"] == 2
    assert_kept(KEPT)


def test_growth_and_what_a_root_alone_keeps(mono):
    with running(mono["Zoo"]) as zoo:
        for _ in range(3):
            zoo.do("grow")
            run(SNAPSHOT, zoo.pid)
        zoo.finish()
    grown = classes("--growth=1..3")
    assert grown["Zoo.Grown"]["growth"] == {"objects": 1000, "bytes": 16000}
    assert grown["Zoo.Link"]["growth"] == {"objects": 0, "bytes": 0}
    text = run(REPORT, "--snapshot=3").stdout
    assert "growth is since shot 2" in text and re.search(r"Zoo.Grown .*\+8,000", text)
    roots = {root["name"]: root for root in first_process("--holders")["roots"] if root["managed"]}
    chain = roots["Zoo.Keeper.chain"]
    assert (chain["blocks"], chain["bytes"]) == (1000, 24000)
    assert query("SELECT shot, objects FROM class_list WHERE name = 'Zoo.Grown' ORDER BY 1") == [
        (1, 500), (2, 1000), (3, 1500), (4, 1500)]


@pytest.mark.parametrize("option, cause", [("--interval=50ms", "timer"),
                                           ("--snapshot-signal=USR2", "signal")])
def test_timed_and_signalled_shots(mono, option, cause):
    with running(mono["Zoo"], option) as zoo:
        zoo.do("grow")
        if cause == "signal":
            zoo.launcher.send_signal(signal.SIGUSR2)
        wait_for(lambda: classes().get("Zoo.Grown", {}).get("objects") == 500, "a shot")
        assert first_process()["snapshots"][-1]["cause"] == cause
        assert_kept(KEPT | KEPT_BY_THREAD)
        zoo.finish()


def test_an_embedding_program_that_takes_shots_and_never_shuts_mono_down(mono):
    flags = run("pkg-config", "--cflags", "--libs", "mono-2").stdout.split()
    host = compile_program("managed/host.c", "-rdynamic", *flags)
    with running([host, mono["Zoo"][1]]) as zoo:
        for command in "shot", "grow":
            zoo.do(command)
        zoo.finish()
    assert [shot["cause"] for shot in first_process()["snapshots"]] == ["program", "end"]
    assert classes("--growth")["Zoo.Grown"]["growth"]["objects"] == 500
    assert_kept(KEPT | KEPT_BY_THREAD)


def test_a_second_domain_and_a_child_process(mono):
    with running(mono["Zoo"]) as zoo:
        for command in "load", "spawn":
            zoo.do(command)
        run(SNAPSHOT, zoo.pid)
        zoo.do("unload")
        zoo.finish()
    assert_kept(KEPT | {"Zoo.Abroad": (29, "Zoo.Keeper.abroad")}, "--snapshot=1", "--process=1")
    assert_kept(KEPT)
    assert "Zoo.Abroad" not in classes()
    found = report()
    assert found["complete"] and found["processes"][-1]["command"] == ["/bin/true"]


@pytest.mark.parametrize("ending", ["Exit", "Exit-in-thread", "throw", "throw-in-thread"])
def test_other_exits_have_a_shot(mono, way, ending):
    plain = run(*mono["Zoo"], ending, status=None)
    assert plain.returncode > 0
    result = record(*mono["Zoo"], ending, way=way, options=["--managed", "--quiet"],
                    status=plain.returncode)
    assert result.stderr == plain.stderr
    assert_kept(KEPT)


@pytest.mark.parametrize("busy", [False, True])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_request_to_end_has_a_shot(mono, way, number, busy):
    with running(mono["Zoo"], way=way) as zoo:
        if busy:
            zoo.do("spin")
        for _ in range(2):  # as `timeout` does
            zoo.launcher.send_signal(number)
        assert zoo.launcher.wait(30) == -number
    process = first_process()
    assert process["end"] == {"signal": number} and process["class_snapshot"] == 1
    assert classes()["Zoo.OnStack"]["objects"] == 23


@pytest.mark.parametrize("ending, number", [("crash", signal.SIGABRT), ("raise", signal.SIGTERM)])
def test_after_a_crash_the_last_managed_shot_is_shown_and_labelled(mono, ending, number):
    with running([*mono["Zoo"], ending]) as zoo:
        run(SNAPSHOT, zoo.pid)
        zoo.input.close()
        assert zoo.launcher.wait(60) == -number
    process = first_process()
    assert (process["snapshot"], process["class_snapshot"]) == (2, 1)
    assert_kept(KEPT)
    assert "Shot 2 has no managed part" in run(REPORT).stdout


def test_a_runtime_that_cannot_collect_holds_up_neither_a_shot_nor_its_end(mono):
    with running(mono["Zoo"], env={"MONO_THREADS_SUSPEND": "preemptive"}) as zoo:
        zoo.do("block")
        assert zoo.line() == "blocked"
        assert run(SNAPSHOT, zoo.pid).stdout == "1\n"
        zoo.launcher.terminate()
        assert zoo.launcher.wait(60) == -signal.SIGTERM
    process = first_process()
    assert process["groups"] and process["classes"] == []
    assert "no managed part" in warnings(process)[0]


def test_allocations_by_class_and_stack(mono, way):
    record(*mono["CacheLeak"], 16, 5000, way=way, options=["--managed=alloc"])
    sites = first_process()["managed_allocations"]
    [session] = [site for site in sites if site["class"] == "Session"]
    assert (session["objects"], session["bytes"]) == (80000, 80000 * 32)
    assert functions(session)[:2] == ["new", "CacheLeak:Serve"]
    assert functions(sites[0])[:3] == ["new", "Session:.ctor", "CacheLeak:Serve"]
    assert (sites[0]["class"], sites[0]["objects"]) == ("System.Byte[]", 80000)
    assert "<unnamed class>" not in {site["class"] for site in sites}
    assert "2,560,000 bytes were allocated as 80,000 objects of class Session" in run(REPORT).stdout


def test_many_collections_are_thinned_but_all_counted(mono):
    with running(mono["Zoo"]) as zoo:
        zoo.do("collect")
        zoo.finish()
    events = first_process()["managed_events"]
    minor = [event for event in events if event["kind"] == "minor"]
    assert len(minor) <= 2048 and 5000 <= sum(event["count"] for event in minor) < 5010
    assert all(event["pause"] > 0 for event in minor)
    assert [event["count"] for event in events if event["kind"] == "shot"] == [1]
    assert re.search(r"Garbage collector: 5,00\d collections", run(REPORT).stdout)


def run_out_of_memory(mono, size):
    env = TIDY | {"MONO_GC_PARAMS": "max-heap-size=32m,major=marksweep"}
    plain = run(*mono["Glutton"], size, env=env, status=None)
    result = record(*mono["Glutton"], size, options=["--managed=alloc"], env=env,
                    status=plain.returncode)
    process = first_process()
    sizes = [event["heap_bytes"] for event in process["managed_events"]
             if event["kind"] == "resize"]
    assert len(sizes) > 1 and sizes[0] < 24 << 20 < sizes[-1] <= 32 << 20
    assert any(event["kind"] == "major" and event["pause"] > 0
               for event in process["managed_events"])
    site = process["managed_allocations"][0]
    assert site["class"] == "System.Byte[]" and site["bytes"] > 20 << 20
    assert functions(site)[1] == "Glutton:Main"
    text = run(REPORT, "--timeline").stdout
    assert "managed heap resize" in text and "major collection, paused" in text
    return result, site


def test_a_heap_that_grows_until_the_exception(mono):
    result, site = run_out_of_memory(mono, 500_000)
    assert "OutOfMemoryException" in result.stderr
    morsel = classes("--holders")["Morsel"]
    assert (morsel["objects"], morsel["root"]) == (site["objects"], "Glutton.last")


def test_a_heap_that_leaves_mono_no_room_for_the_exception(mono):
    result, _ = run_out_of_memory(mono, 1000)
    assert result.returncode != 0


def test_nothing_of_ours_is_reported(mono, way):
    totals = []
    for options in [], ["--managed"]:
        record(*mono["CacheLeak"], 1, 1000, way=way, options=options)
        totals.append(report()["totals"])
        # Now and then Mono keeps the same blocks with other sizes.
        del totals[-1]["reachable"]["bytes"]
    assert totals[0] == totals[1]


@pytest.mark.parametrize("option, threads", [("--managed=0", 0), ("--managed", 1)])
def test_the_thread_comes_only_with_the_option(mono, option, threads):
    with running(mono["Zoo"], option) as zoo:
        run(SNAPSHOT, zoo.pid)
        names = [path.read_text() for path in Path(f"/proc/{zoo.pid}/task").glob("*/comm")]
        assert names.count("memleak\n") == threads
        assert ("classes" in first_process()) == bool(threads)
        assert not [frame for group in groups(report()) for frame in group["stack"]
                    if "preload/runtimes/" in (frame["file"] or "")]
        zoo.finish()


def test_the_page_shows_classes_and_sites(mono, tmp_path_factory):
    record(*mono["CacheLeak"], 2, 1000, options=["--managed=alloc"])
    with chromium(tmp_path_factory.mktemp("chromium")) as page:
        page.show()
        classes_text, sites_text = page.text("#classes"), page.text("#sites")
    assert "at shot 1" in classes_text and "Sessionstatic CacheLeak.cache" in classes_text
    assert "SessionCacheLeak:Serve" in sites_text


def test_without_mono_it_says_so_and_reports_the_native_heap(way):
    result = record(compile_program("leak_once.c"), way=way, options=["--managed"])
    assert ("never loaded Mono" in result.stderr) == (way == "run")
    assert "never loaded Mono" in run(REPORT).stdout
    assert groups(report(), kinds="definite") and first_process()["classes"] == []
