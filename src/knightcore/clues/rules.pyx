"""The rules that draw the consequences of a value, and `explain`, which traces each rule backwards."""

from libc.stdint cimport int32_t

from knightcore.model cimport NONE


cdef inline int32_t settle_next(Assignment state) noexcept nogil:
    """Draw the direct consequences of the next literal on the trail, and return it."""
    cdef int32_t literal = state.trail[state.settled], variable = literal >> 1
    state.settled += 1
    count_literal(state, literal, 1)
    if literal & 1:
        settle_false(state, variable)
    elif variable < state.formula.placings:
        settle_true_placing(state, variable)
    else:
        settle_true_edge(state, variable)
    return literal


cdef inline void settle_false(Assignment state, int32_t variable) noexcept nogil:
    cdef const Lists* bundles = &state.formula.bundles
    cdef int32_t index, quota
    if state.alive[2 * variable] or state.alive[2 * variable + 1]:
        for index in range(bundles.first[2 * variable], bundles.first[2 * variable + 2]):
            if state.killer[bundles.items[index]] == NONE:
                kill(state, bundles.items[index], variable)
    for index in range(2):
        quota = state.formula.quotas_of[2 * variable + index]
        if state.quota_possible[quota] <= 2:
            check_quota(state, quota)


cdef void settle_true_placing(Assignment state, int32_t placing) noexcept nogil:
    cdef const Lists* quotas = &state.formula.quotas
    cdef int32_t side, quota, index
    for side in range(2):
        quota = state.formula.quotas_of[2 * placing + side]
        for index in range(quotas.first[quota], quotas.first[quota + 1]):
            if quotas.items[index] != placing:
                imply(state, denied(quotas.items[index]), RIVAL, placing)
        check_bundle(state, 2 * placing + side)


cdef void settle_true_edge(Assignment state, int32_t edge) noexcept nogil:
    cdef const Lists* quotas = &state.formula.quotas
    cdef const Lists* bundles = &state.formula.bundles
    cdef int32_t side, quota, index, other
    check_bundle(state, 2 * edge)
    for index in range(bundles.first[2 * edge], bundles.first[2 * edge + 1]):
        if state.killer[bundles.items[index]] == NONE:
            for side in range(2):
                state.has_transition[variable_of(state.formula, bundles.items[index], side)] = True
    for side in range(2):
        quota = state.formula.quotas_of[2 * edge + side]
        if state.quota_true[quota] == 2:
            for index in range(quotas.first[quota], quotas.first[quota + 1]):
                other = quotas.items[index]
                if not is_true(state, other) or state.reasons[other].position >= state.settled:
                    imply(state, denied(other), QUOTA_FULL, quota)
        quota -= state.formula.graph.size  # From the vertex's edges to its placings.
        for index in range(quotas.first[quota], quotas.first[quota + 1]):
            other = quotas.items[index]
            if not state.has_transition[other]:
                imply(state, denied(other), EDGE_UNUSED, edge)
            state.has_transition[other] = False


cdef inline void kill(Assignment state, int32_t transition, int32_t killer) noexcept nogil:
    cdef const int32_t* bundles = state.formula.bundles_of + 3 * transition
    cdef int32_t role, opposite, edge = bundles[ALONG] >> 1
    state.killer[transition] = killer
    state.dead[state.dead_count] = transition
    state.dead_count += 1
    for role in range(3):
        state.alive[bundles[role]] -= 1
        if (state.alive[bundles[role]] <= 1) & (not is_false(state, bundles[role] >> 1)):
            check_bundle(state, bundles[role])
    if is_true(state, edge):
        for role in range(2):
            opposite = state.formula.opposite[2 * transition + role]
            if opposite == NONE or state.killer[opposite] != NONE:
                imply(state, denied(bundles[role] >> 1), EDGE_UNUSED, edge)


cdef void check_bundle(Assignment state, int32_t bundle) noexcept nogil:
    cdef int32_t variable = bundle >> 1, transition, opposite, role
    if state.alive[bundle] == 0:
        imply(state, denied(variable), BUNDLE_EMPTY, bundle)
    elif state.alive[bundle] > 1:
        return
    elif is_true(state, variable):
        transition = survivor(state, bundle)
        for role in range(3):
            imply(state, affirmed(variable_of(state.formula, transition, role)), BUNDLE_SINGLE, bundle)
    elif state.alive[bundle ^ 1] == 1:  # Never for an edge, whose second bundle is empty.
        transition = survivor(state, bundle)
        opposite = state.formula.opposite[2 * transition + (bundle & 1)]
        if opposite != NONE and state.killer[opposite] == NONE:
            imply(state, denied(variable), DEAD_END, variable_of(state.formula, transition, ALONG))


cdef inline int32_t survivor(Assignment state, int32_t bundle) noexcept nogil:
    cdef const int32_t* transition = state.formula.bundles.items + state.formula.bundles.first[bundle]
    while state.killer[transition[0]] != NONE:
        transition += 1
    return transition[0]


cdef void check_quota(Assignment state, int32_t quota) noexcept nogil:
    """The counts lag behind the values, so they only tell when it is worth looking."""
    cdef const Lists* quotas = &state.formula.quotas
    cdef int32_t index, variable, size = quota_size(state, quota), possible = 0, latest = NONE
    if state.quota_possible[quota] > size or state.quota_true[quota] >= size:
        return
    for index in range(quotas.first[quota], quotas.first[quota + 1]):
        variable = quotas.items[index]
        if not is_false(state, variable):
            possible += 1
        elif latest == NONE or state.reasons[variable].position > state.reasons[latest].position:
            latest = variable
    if possible < size:
        imply(state, affirmed(latest), QUOTA_SHORT, quota)  # A conflict.
        return
    for index in range(quotas.first[quota], quotas.first[quota + 1]):
        if is_unset(state, quotas.items[index]):
            imply(state, affirmed(quotas.items[index]), QUOTA_SHORT, quota)


cdef int32_t explain(Assignment state, int32_t variable, const Reason* reason, int32_t* causes) noexcept nogil:
    """Write the variables whose values made a rule of the formula apply. Returns how many there are."""
    cdef const Lists* bundles = &state.formula.bundles
    cdef const Lists* quotas = &state.formula.quotas
    cdef int32_t index, other, transition, count = 0, cause = reason.cause
    cdef int wanted_value = 1 if reason.rule == QUOTA_FULL else -1
    if reason.rule in (RIVAL, EDGE_UNUSED, BUNDLE_SINGLE):
        causes[0] = cause >> 1 if reason.rule == BUNDLE_SINGLE else cause
        count = 1

    if reason.rule in (QUOTA_FULL, QUOTA_SHORT):
        for index in range(quotas.first[cause], quotas.first[cause + 1]):
            other = quotas.items[index]
            if state.value[affirmed(other)] == wanted_value and other != variable:
                causes[count] = other
                count += state.reasons[other].position < reason.position
    elif reason.rule in (BUNDLE_EMPTY, BUNDLE_SINGLE):
        for index in range(bundles.first[cause], bundles.first[cause + 1]):
            transition = bundles.items[index]
            if reason.rule == BUNDLE_EMPTY or not involves(state.formula, transition, variable):
                causes[count] = state.killer[transition]
                count += 1
    elif reason.rule in (EDGE_UNUSED, DEAD_END):
        for index in range(bundles.first[2 * variable], bundles.first[2 * variable + 2]):
            transition = bundles.items[index]
            if (variable_of(state.formula, transition, ALONG) == cause) == (reason.rule == EDGE_UNUSED):
                causes[count] = state.killer[transition]
                count += 1
    return count


cdef inline bint involves(Formula formula, int32_t transition, int32_t variable) noexcept nogil:
    cdef const int32_t* bundles = formula.bundles_of + 3 * transition
    return variable in (bundles[LEAVING] >> 1, bundles[ARRIVING] >> 1, bundles[ALONG] >> 1)
