packages:
  - services/*
  - packages/*
  - tests/*

# Every dependency must run on the oldest Node that we support.
engineStrict: true
nodeVersion: 20.19.0

# Their binaries arrive as optional packages, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - '@bufbuild/buf'
  - '@parcel/watcher'
  - '@swc/core'
  - esbuild
  - koffi
  - protobufjs
  - unrs-resolver

catalog:
  '@grpc/grpc-js': 1.14.7
  '@types/luxon': ^3.7.1
  '@types/pg': ^8.23.1
  ioredis: ^6.2.0
  jose: ^6.3.1
  luxon: ^3.7.2
  pg: ^8.23.1
  prom-client: ^15.1.3
  socket.io-client: 4.8.4
  socket.io-parser: 4.2.8
  typeorm: ^1.1.4
  uuid: ^13.0.0
  zod: ^4.6.7
