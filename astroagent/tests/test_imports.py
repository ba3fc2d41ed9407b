from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_through_others():
    packages = ("astroagent", "evaluation", "chat", "guardrails", "charts")
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("charts.jyotish.chart") < order.index("chat.turn.run")
