# From the repository's root: docker build -f deploy/Dockerfile -t nimbus .
FROM python:3.11-slim AS build
RUN python -m venv /opt/nimbus
WORKDIR /source
COPY requirements.txt .
RUN /opt/nimbus/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/nimbus/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 nimbus
COPY --from=build /opt/nimbus /opt/nimbus
COPY deploy/Procfile deploy/start /opt/nimbus/deploy/
ENV PATH=/opt/nimbus/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/nimbus
# Fetched now, so that no worker downloads it during a customer's turn.
RUN python -c "from refunds.search import embeddings; assert embeddings.embedder()"
EXPOSE 8000
ENTRYPOINT ["/opt/nimbus/deploy/start"]
CMD ["web"]
