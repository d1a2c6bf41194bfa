/** The steps that ask the rules: who gets a message, and how urgent it is. */
@NullMarked
package io.xiheader.component.routing;

import org.jspecify.annotations.NullMarked;
