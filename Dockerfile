# Not yet built or run by the project's own checks; see docs/deploy.md.
FROM python:3.11-slim
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY requirements.txt ./
COPY scripts/install.sh scripts/
RUN PIP_NO_CACHE_DIR=1 sh scripts/install.sh requirements.txt
COPY . .
RUN .venv/bin/pip install --no-cache-dir --no-deps . \
    && useradd --create-home astroagent && install -d -o astroagent /data

USER astroagent
WORKDIR /data
ENV PATH=/app/.venv/bin:$PATH ASTROAGENT_HOME=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://localhost:8000/health/ready/')"]
ENTRYPOINT ["astroagent"]
CMD ["serve", "--host", "0.0.0.0"]
