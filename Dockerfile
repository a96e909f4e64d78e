FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/warherald && /opt/warherald/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/warherald /opt/warherald
RUN useradd --system --uid 10001 warherald && install -d -o warherald -m 700 /data
USER warherald
# The database is warherald.db in the working folder.
WORKDIR /data
VOLUME /data
ENV PATH=/opt/warherald/bin:$PATH PYTHONUNBUFFERED=1
# Without this, each thread that draws keeps memory of its own.
ENV MALLOC_ARENA_MAX=2
ENTRYPOINT ["warherald"]
CMD ["serve"]
