FROM python:3.13-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY api api
COPY migrations migrations
RUN pip install --no-cache-dir --no-deps .
RUN useradd --uid 10001 --home-dir /data --no-create-home mastermind \
    && install --directory --owner mastermind /data

# The user is given by number, since Kubernetes' runAsNonRoot cannot check a name.
USER 10001
WORKDIR /data
VOLUME /data
ENV MASTERMIND_HOST=0.0.0.0 MASTERMIND_PORT=8000 MASTERMIND_DATABASE=/data/mastermind.db
EXPOSE 8000
# Unlike urllib, http.client ignores HTTP_PROXY, which Docker may set in every container.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-c", "\
from http.client import HTTPConnection; \
from mastermind.settings import Settings; \
service = HTTPConnection('127.0.0.1', Settings.read().port); \
service.request('GET', '/health'); \
raise SystemExit(service.getresponse().status != 200)"]
CMD ["mastermind", "serve"]
