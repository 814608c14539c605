FROM golang:1.26 AS build
# npm fetches the descriptions of the built-in types.
RUN apt-get update && apt-get install -y --no-install-recommends npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=unknown
RUN make build VERSION="$VERSION" && mkdir /catalog

FROM gcr.io/distroless/static:nonroot
COPY --from=build /src/bin/formwork /formwork
# A catalog folder that is named has to exist. 65532 is the image's user, who may add to it.
COPY --from=build --chown=65532:65532 /catalog /catalog
ENV FORMWORK_CATALOG=/catalog
EXPOSE 8080
ENTRYPOINT ["/formwork"]
CMD ["serve", "--addr", ":8080", "--log-format", "json"]
