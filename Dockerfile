# For amd64 and arm64. Every dependency is a wheel or pure Python, so no compiler is needed.
FROM python:3.14-slim
ENV DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1

COPY requirements.txt pyproject.toml /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY accounts /src/accounts
COPY config /src/config
COPY games /src/games
COPY templates /src/templates
RUN pip install --no-cache-dir --no-deps /src
RUN install --directory --owner 1000 --group 1000 --mode 700 /data

USER 1000:1000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import http.client, os, sys; site = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); site.request('GET', '/health/'); sys.exit(site.getresponse().status != 200)"]
ENTRYPOINT ["kitchentable"]
CMD ["serve", "--host", "0.0.0.0"]
