"""The forwarding table: where the modules and names of earlier releases are now.

A top-level package with a row here calls `forward_old_paths()` in its `__init__.py`.
"""


def _to(module: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), module)


_THRESHOLDS = "scoring.relevance.judge.thresholds:DEFAULTS"

# Old path: new path. A package's row covers all that is in it. A module that later leaves a moved package
# gets a row under its path in the new package, and the two rows are followed in turn.
MOVED_MODULES = {
    "scoring.adapting.agreement": "scoring.lab.adapting.agreement",
    "scoring.adapting.highlights": "scoring.lab.adapting.highlights",
    "scoring.adapting.paraphrase": "scoring.lab.adapting.paraphrase",
    "scoring.adapting.resampling": "scoring.lab.adapting.resampling",
    "scoring.files": "documents",
    "scoring.lab.paraphrase.training.options": "scoring.lab.paraphrase.options",
    "scoring.lab.relevance.methods.options": "scoring.lab.options",
    "scoring.paraphrase.evaluation": "scoring.lab.paraphrase.evaluation",
    "scoring.paraphrase.evidence.number_words": "scoring.text.number_words",
    "scoring.paraphrase.evidence.sounds": "scoring.text.sounds",
    "scoring.paraphrase.evidence.spelling": "scoring.paraphrase.evidence.source_words",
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
    "scoring.relevance.methods.spelling": "scoring.relevance.methods.encoder",
    "scoring.relevance.methods.training": "scoring.lab.relevance.methods",
    "scoring.relevance.pieces": "scoring.lab.relevance.pieces",
    "scoring.relevance.tangents": "scoring.lab.relevance.evaluation.tangents",
    "scoring.text.lexicon_builder": "scoring.lab.text.lexicon_builder",
    "scoring.text.words": "documents.words",
}

# Names that left a module, under that module's present path. Each leads to "module", or to "module:name"
# if it was also renamed.
MOVED_NAMES: dict[str, dict[str, str]] = {
    "classroom.roster.sheets": _to(
        "documents.lists", "MAX_COLUMNS MAX_CELL_CHARS SAMPLE_CHARS MOST_PLAIN_TITLES"
    ),
    "documents.tables": _to("documents.sheets", "NO_SEPARATOR SEPARATORS FENCE OTHER_FORMATS"),
    "scoring.adapting.correction": _to(
        "scoring.lab.adapting.cuts",
        "fit_correction PLACES MIN_RATINGS MIN_CORRELATION MIN_MOVE MIN_GAP NEAR_A_CUT STEADYING_ERRORS "
        "SOFTNESS",
    ),
    "scoring.adapting.files": {"FORMAT": "scoring.model_folders:FORMAT_VERSION"},
    "scoring.adapting.shipped": {"JUDGE": "scoring.relevance.judge.folder:SHIPPED_DIR"},
    "scoring.lab.paraphrase.labelled": {"TERM_SEPARATOR": "scoring.paraphrase.columns"},
    "scoring.paraphrase.evidence.evidence": _to("scoring.paraphrase.evidence.findings", "COPIED_SHARE"),
    "scoring.paraphrase.evidence.marks": _to(
        "scoring.paraphrase.evidence.findings", "copied_runs SHORTEST_RUN LONG_RUN"
    ),
    "scoring.paraphrase.evidence.source_words": {
        "Speller": "scoring.paraphrase.evidence.source_words:SourceWords",
        **_to("scoring.text.spelling", "ZIPF_ALLOWANCE USUAL_ZIPF EVERYDAY_ZIPF MOST_CANDIDATES"),
    },
    "scoring.paraphrase.model": _to(
        "scoring.model_folders", "save_model prepare_folder MANIFEST FORMAT_VERSION"
    ),
    "scoring.relevance.judge.lexicon": {"CORRECTED_LENGTHS": "scoring.text.spelling:MENDED_LENGTHS"},
    "scoring.relevance.judge.models": {
        "FORMAT": "scoring.model_folders:FORMAT_VERSION",
        "MANIFEST_FILE": "scoring.model_folders:MANIFEST",
    },
    "scoring.relevance.judge.thresholds": {
        name: f"{_THRESHOLDS}.{name.lower()}"
        for name in (
            "off_from off_topic_from CAUTION OFF_FROM_BY_LENGTH OFF_FROM_UNDER_A_TITLE UNSURE_MARGIN "
            "ISOLATED_BELOW RELEVANT_TEXT_FROM ISOLATED_MIN_SENTENCES ISOLATED_MIN_TERMS ISOLATED_LOG_ODDS "
            "SHORT_AND_LONG_WORDS ALL_OFF_UNDER_A_TITLE_FROM NEAR_PROMPT DRIFTS_FROM_SENTENCES "
            "DRIFTS_FROM_SHARE CERTAIN"
        ).split()
    }
    | {"OFF_TOPIC_FROM": f"{_THRESHOLDS}.off_topic_by_kind"},
    "scoring.relevance.methods.encoder": _to("scoring.text.spelling", "MENDED_LENGTHS"),
}
