// SPDX-License-Identifier: Apache-2.0
/** Health checks, JMX, meters and the dev console. */
@NullMarked
package io.xiheader.internal.monitoring;

import org.jspecify.annotations.NullMarked;
