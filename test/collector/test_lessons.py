"""A parent learns its children's stacks, and later children are recorded as the first were."""
import pytest

from harness import compile_program, functions, groups, record, report
from shooting import query


def loads_of(name):
    return dict(query("SELECT process_id, bias FROM loads JOIN modules ON modules.id = module_id "
                      f"WHERE path LIKE '%/{name}'"))


@pytest.mark.parametrize("options, learns", [
    ([], True), (["--unwinder=libunwind"], True), (["--depth=2"], True),
    (["--transport=pipe"], False)])
def test_later_children_have_the_same_stacks_and_their_own_modules(options, learns):
    library, plugin = (compile_program("teaching_server.c", f"-DLIBRARY=in_{name}", "-shared",
                                       "-fPIC", "-fno-builtin", output=f"lib{name}.so")
                       for name in ("library", "plugin"))
    record(compile_program("teaching_server.c", library), plugin, options=options)
    found = report()
    assert found["complete"]
    lost = [sorted((functions(group)[:3], group["bytes"])
                   for group in groups(child, kinds="definite"))
            for child in found["processes"][1:]]
    assert lost == [[(["malloc", "in_library", "work"], 40),
                     (["malloc", "in_plugin", "work"], 40)]] * 12
    assert (1 in loads_of("liblibrary.so")) == learns
    assert set(loads_of("liblibrary.so")) >= set(range(2, 14))
    assert set(loads_of("libplugin.so")) == set(range(2, 14))
    assert len(set(loads_of("libplugin.so").values())) > 1
