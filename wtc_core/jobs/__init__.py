"""The worker process and its queue. Pages ask through `work`; `kinds` lists what can be asked."""
