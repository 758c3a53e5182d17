#include "record/unfinished.h"

void lstep_unfinished_await(lstep_unfinished *file, lstep_writer *writer, bool owns_writer)
{
    *file = (lstep_unfinished){.is_awaited = true,
                               .job_count = writer->spool->submitted,
                               .writer = writer,
                               .owns_writer = owns_writer};
}

void lstep_unfinished_settle(lstep_unfinished *file)
{
    if (file->writer)
        (void)lstep_writer_outcome(file->writer, &file->outcome);
    if (file->owns_writer)
        lstep_writer_free(file->writer);
    file->writer = NULL;
}

bool lstep_unfinished_take(lstep_unfinished *file, lstep_spool *spool, lstep_failure *outcome)
{
    if (!file->is_awaited || !lstep_spool_has_done(spool, file->job_count))
        return false;
    lstep_unfinished_settle(file);
    *outcome = file->outcome;
    file->is_awaited = false;
    return true;
}
