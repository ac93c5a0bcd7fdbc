-- Discord is asked which commands it has at each start, so no note of them is kept.
DELETE FROM meta WHERE key IN ('commands', 'command_ids');
