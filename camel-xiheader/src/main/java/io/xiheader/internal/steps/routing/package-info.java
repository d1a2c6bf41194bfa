// SPDX-License-Identifier: Apache-2.0
/** The steps that determine receivers and priorities. */
@NullMarked
package io.xiheader.internal.steps.routing;

import org.jspecify.annotations.NullMarked;
