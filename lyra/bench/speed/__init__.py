"""How fast Lyra is. A suite is a module with `run(seed)`, which yields Timings; list it here."""

SUITES = {
    "equity": "The reference spots, beside OMPEval",
    "unseen": "Spots drawn at random from the seed, beside OMPEval",
    "worst": "The slowest heads-up spots",
    "solver": "Solving to 0.5% of the pot",
    "web": "lyra web over loopback, 95th percentile",
    "told": "Reading a told hand",
}
