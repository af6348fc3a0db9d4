-- Takes a credential's lock for one duplicate check, or renews it for the contender that has it.
-- KEYS[1] the lock   ARGV[1] the contender's connection id   ARGV[2] milliseconds to hold it
-- Answers 1 if the contender holds the lock, and 0 if another does.
local owner = redis.call('GET', KEYS[1])
if owner and owner ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
