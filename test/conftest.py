"""Fixtures for every test, and the suite's last line."""
import os
import signal

import pytest

pytest.register_assert_rewrite("harness")

import harness  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--stress", type=int, default=1, metavar="ROUNDS",
                     help="how often each concurrent case runs with every core busy")


def pytest_configure():
    """A suite started in the background or by nohup would pass its ignored signals on to the tests'
    programs. Python ignores SIGPIPE and SIGXFSZ itself, and restores them for a child."""
    for number in signal.valid_signals() - {signal.SIGPIPE, signal.SIGXFSZ}:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=harness.WAYS)
def way(request):
    """Runs a test under memleak-run and with a bare LD_PRELOAD."""
    return request.param


def fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped in CI: {report.longrepr}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    fail_if_skipped_in_ci((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    fail_if_skipped_in_ci((yield).get_result())


def pytest_unconfigure(config):
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and terminal.stats:
        passed, failed, errors = (len(terminal.stats.get(outcome, []))
                                  for outcome in ("passed", "failed", "error"))
        terminal.write_line(f"{passed} passed, {failed + errors} failed")
