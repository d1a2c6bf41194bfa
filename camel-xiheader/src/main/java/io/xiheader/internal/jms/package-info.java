// SPDX-License-Identifier: Apache-2.0
/** Sends to and consumes from the endpoints of camel-jms. */
@NullMarked
package io.xiheader.internal.jms;

import org.jspecify.annotations.NullMarked;
