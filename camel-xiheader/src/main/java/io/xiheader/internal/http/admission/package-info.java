// SPDX-License-Identifier: Apache-2.0
/** Which requests the server takes on, and how long they may keep it busy, whatever their format. */
@NullMarked
package io.xiheader.internal.http.admission;

import org.jspecify.annotations.NullMarked;
