// SPDX-License-Identifier: Apache-2.0
/** Translates PI's receiver and interface determinations into routing entries. */
@NullMarked
package io.xiheader.internal.importer.routing;

import org.jspecify.annotations.NullMarked;
