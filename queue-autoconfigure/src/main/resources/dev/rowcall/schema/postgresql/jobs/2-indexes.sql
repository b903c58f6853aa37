-- The indexes of Rowcall's job tables, version 2. Run it outside a transaction, with the target schema first on the search path.

-- The jobs with a priority other than 0, by time. Written as a cast, the condition serves the poll and no other query.
create index concurrently if not exists rowcall_job_ranked on rowcall_job (queue, run_at) where status = 'READY' and priority::boolean;

-- The results of each group.
create index concurrently if not exists rowcall_job_result on rowcall_job (group_id) where group_id is not null and result_json is not null;

-- The jobs of each partition, in the order in which they run.
create index concurrently if not exists rowcall_job_partition on rowcall_job (queue, partition_key, partition_priority desc, run_at, id)
    where status = 'READY' and priority = 2147000000;
