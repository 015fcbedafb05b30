"""The forwarding table: where the modules and names of earlier releases are now.

A top-level package with a row here calls `forward_old_paths()` in its `__init__.py`.
"""

# Old path: new path. A package's row covers all that is in it. A module that later leaves a moved package
# gets a row under its path in the new package, and the two rows are followed in turn.
MOVED_MODULES = {
    "scoring.adapting.agreement": "scoring.lab.adapting.agreement",
    "scoring.adapting.highlights": "scoring.lab.adapting.highlights",
    "scoring.adapting.paraphrase": "scoring.lab.adapting.paraphrase",
    "scoring.adapting.resampling": "scoring.lab.adapting.resampling",
    "scoring.files": "documents",
    "scoring.lab.relevance.methods.options": "scoring.lab.options",
    "scoring.paraphrase.evaluation": "scoring.lab.paraphrase.evaluation",
    "scoring.paraphrase.experiments": "scoring.lab.paraphrase.experiments",
    "scoring.paraphrase.feedback_check": "scoring.lab.paraphrase.feedback_check",
    "scoring.paraphrase.labelled": "scoring.lab.paraphrase.labelled",
    "scoring.paraphrase.networks.bert": "scoring.lab.paraphrase.networks.bert",
    "scoring.paraphrase.networks.export": "scoring.lab.paraphrase.networks.export",
    "scoring.paraphrase.networks.fine_tuning": "scoring.lab.paraphrase.networks.fine_tuning",
    "scoring.paraphrase.networks.fitting": "scoring.lab.paraphrase.networks.fitting",
    "scoring.paraphrase.networks.loss": "scoring.lab.paraphrase.networks.loss",
    "scoring.paraphrase.networks.network": "scoring.lab.paraphrase.networks.network",
    "scoring.paraphrase.networks.settings": "scoring.lab.paraphrase.networks.settings",
    "scoring.paraphrase.networks.siamese": "scoring.lab.paraphrase.networks.siamese",
    "scoring.paraphrase.networks.storage": "scoring.lab.paraphrase.networks.storage",
    "scoring.paraphrase.networks.training": "scoring.lab.paraphrase.networks.training",
    "scoring.paraphrase.public_pairs": "scoring.lab.paraphrase.public_pairs",
    "scoring.paraphrase.training": "scoring.lab.paraphrase.training",
    "scoring.relevance.evaluation": "scoring.lab.relevance.evaluation",
    "scoring.relevance.judge.training": "scoring.lab.relevance.judge",
    "scoring.relevance.methods.training": "scoring.lab.relevance.methods",
    "scoring.relevance.pieces": "scoring.lab.relevance.pieces",
    "scoring.relevance.tangents": "scoring.lab.relevance.evaluation.tangents",
    "scoring.text.lexicon_builder": "scoring.lab.text.lexicon_builder",
    "scoring.text.words": "documents.words",
}

# Names that left a module, under that module's present path. Each leads to "module", or to "module:name"
# if it was also renamed.
MOVED_NAMES: dict[str, dict[str, str]] = {
    "scoring.adapting.correction": dict.fromkeys(
        (
            "fit_correction",
            "PLACES",
            "MIN_RATINGS",
            "MIN_CORRELATION",
            "MIN_MOVE",
            "MIN_GAP",
            "NEAR_A_CUT",
            "STEADYING_ERRORS",
            "SOFTNESS",
        ),
        "scoring.lab.adapting.cuts",
    ),
    "scoring.lab.paraphrase.labelled": {"TERM_SEPARATOR": "scoring.paraphrase.columns"},
}
