// SPDX-License-Identifier: Apache-2.0
/** What a route makes of one message: the ids of its messages, whether it is accepted, and what its transport left. */
@NullMarked
package io.xiheader.internal.arrival;

import org.jspecify.annotations.NullMarked;
