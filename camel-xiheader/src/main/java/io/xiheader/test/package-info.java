// SPDX-License-Identifier: Apache-2.0
/** For an application's JUnit 5 tests. Nothing else in the component needs JUnit. */
@NullMarked
package io.xiheader.test;

import org.jspecify.annotations.NullMarked;
