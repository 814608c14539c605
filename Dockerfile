FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=unknown
RUN make build VERSION="$VERSION"

FROM gcr.io/distroless/static:nonroot
COPY --from=build /src/bin/formwork /formwork
ENV FORMWORK_CATALOG=/catalog
EXPOSE 8080
ENTRYPOINT ["/formwork"]
CMD ["serve", "--addr", ":8080", "--log-format", "json"]
