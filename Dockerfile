FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 \
    DRAFTLIGHT_HOST=0.0.0.0 \
    DRAFTLIGHT_DATA_DIR=/data \
    DRAFTLIGHT_CACHE_DIR=/models \
    HF_HOME=/models/huggingface

RUN --mount=type=bind,source=requirements.txt,target=/requirements.txt \
    pip install --no-cache-dir --requirement /requirements.txt
RUN --mount=type=bind,target=/source pip install --no-cache-dir --no-deps /source

RUN useradd --create-home --uid 10001 draftlight \
    && install --directory --owner draftlight --mode 700 /data /models
USER draftlight
WORKDIR /data
VOLUME ["/data", "/models"]

EXPOSE 8000
HEALTHCHECK --timeout=20s --start-period=20m CMD ["python", "-m", "draftlight.launch.probe"]
CMD ["draftlight"]
