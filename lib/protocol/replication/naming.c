#include "protocol/replication/replication.h"

/* About half a millisecond. */
enum { SLICE_BYTES = 512 << 10, BREATH_US = 20 };

void lstep_naming_step(lstep_replication *replication)
{
    lstep_naming *naming = &replication->naming;
    lstep_blob *blob = naming->blob;
    if (!blob)
        return;
    const lstep_bytes slice = {blob->data + naming->offset,
                               lstep_min(blob->size - naming->offset, SLICE_BYTES)};
    naming->offset += slice.size;
    blob->has_digest = naming->offset == blob->size;
    replication->context->ports.digest(&naming->hasher, slice,
                                       blob->has_digest ? &blob->digest : NULL);
    if (!blob->has_digest) {
        lstep_wake_at(replication->context, replication->context->now_us + BREATH_US);
        return;
    }
    lstep_blob_release(blob);
    *naming = (lstep_naming){0};
}

bool lstep_name(lstep_replication *replication, lstep_blob *blob)
{
    if (blob && !blob->has_digest && !replication->naming.blob) {
        replication->naming.blob = lstep_blob_retain(blob);
        lstep_naming_step(replication);
    }
    return !blob || blob->has_digest;
}
