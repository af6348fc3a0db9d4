import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema, FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import type { Server } from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';
import { PUBLIC_DESCRIPTORS } from './gen/descriptors.ts';
import { packageDefinitionOf } from './grpc-internals.ts';

/** Describes the public contract to tools such as grpcurl. */
export function addReflection(server: Server): void {
  const { file } = fromBinary(FileDescriptorSetSchema, Buffer.from(PUBLIC_DESCRIPTORS, 'base64'));
  const descriptors = file.map((each) => toBinary(FileDescriptorProtoSchema, each));
  new ReflectionService(packageDefinitionOf(descriptors)).addToServer(server);
}
