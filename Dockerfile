# The full image has git, which gives the version.
FROM python:3.11 AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/solitaire-poker
RUN /opt/solitaire-poker/bin/pip install --no-cache-dir -c constraints.txt .
RUN /opt/solitaire-poker/bin/pip uninstall --yes pip

FROM python:3.11-slim
COPY --from=build /opt/solitaire-poker /opt/solitaire-poker
RUN install -d -m 700 -o 10001 -g 10001 /data
ENV PATH=/opt/solitaire-poker/bin:$PATH SOLITAIRE_POKER_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["solitaire-poker", "serve", "--host", "0.0.0.0", "--port", "8000"]
