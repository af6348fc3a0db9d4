#!/bin/sh
# Adds a random value to .env for each secret that it lacks, and makes the services' certificate if there is none.
# Then it builds and starts everything. Arguments go to `docker compose up`.
set -eu
cd "$(dirname "$0")/../.."

touch .env
chmod 600 .env
# Otherwise the first secret would become part of the last line.
[ -z "$(tail -c 1 .env)" ] || echo >>.env
for name in KARMA_CLUSTER_SECRET KARMA_TOKEN_SECRET KARMA_ENCRYPTION_SECRET POSTGRES_PASSWORD REDIS_PASSWORD; do
  grep -Eq "^[^#[:alnum:]_]*(export +)?$name *=" .env ||
    echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')" >>.env
done

# Containers get the two files alone and read them as other users, so it is the folder that keeps them private.
mkdir -p .tls
chmod 700 .tls
if [ ! -s .tls/internal.crt ] || [ ! -s .tls/internal.key ]; then
  openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=karma-rpa -addext subjectAltName=DNS:karma-rpa \
    -keyout .tls/internal.key -out .tls/internal.crt
fi
chmod 644 .tls/internal.crt .tls/internal.key

docker compose build
docker compose up --detach --wait "$@"

echo 'Karma RPA is running. To create a workspace and its first key:'
echo '  docker compose exec gateway karma-rpa workspace create "My workspace"'
