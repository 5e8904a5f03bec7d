/* Android keeps slots of its own after the thread pointer, and Go takes one. On glibc the first thread-local
 * variable lies there, so this must be linked first. */
__attribute__((used, aligned(16))) static _Thread_local void *slots[8];
