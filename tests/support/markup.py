from cardwright.exam.slots import with_slots


def media_in(markdown):
    return with_slots(markdown, "").media()
