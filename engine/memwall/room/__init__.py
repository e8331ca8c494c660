"""Making room in a gauge: what fills it, the steps that would empty it, and taking one."""
