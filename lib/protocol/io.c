#include "protocol/io.h"

lstep_checkpoint lstep_checkpoint_retain(const lstep_checkpoint *checkpoint)
{
    lstep_blob_retain(checkpoint->state);
    lstep_blob_retain(checkpoint->world);
    return *checkpoint;
}

void lstep_checkpoint_release(lstep_checkpoint *checkpoint)
{
    lstep_blob_release(checkpoint->state);
    lstep_blob_release(checkpoint->world);
    *checkpoint = (lstep_checkpoint){0};
}

void lstep_inputs_free(lstep_queue *inputs)
{
    for (uint64_t number = inputs->first; number < lstep_queue_end(inputs); number++) {
        const uint32_t type = lstep_queue_slot(inputs, number)->tag;
        void *input = lstep_queue_at(inputs, number);
        if (type == LSTEP_INPUT_CHECKPOINT)
            lstep_checkpoint_release(&((lstep_checkpoint_input *)input)->checkpoint);
        else if (type == LSTEP_INPUT_CONTENT_LIST)
            lstep_blob_release(*(lstep_blob **)input);
        else if (type == LSTEP_INPUT_CONTENT)
            lstep_blob_release(((lstep_content_input *)input)->bytes);
    }
    lstep_queue_free(inputs);
}

void lstep_ordered_outputs_free(lstep_queue *outputs)
{
    for (uint64_t number = outputs->first; number < lstep_queue_end(outputs); number++)
        if (lstep_queue_slot(outputs, number)->tag == LSTEP_OUTPUT_JUMP)
            lstep_checkpoint_release(&((lstep_jump *)lstep_queue_at(outputs, number))->checkpoint);
    lstep_queue_free(outputs);
}
