-- Releases a credential's lock, unless it has expired and passed to another contender.
-- KEYS[1] the lock   ARGV[1] the contender's connection id
-- Answers 1 if it released the lock, and 0 otherwise.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
return redis.call('DEL', KEYS[1])
