/** An action or request that cannot be carried out. Its message goes into the reply as it is. */
class Failure extends Error {}

/**
 * @param {string} action
 * @param {string} version
 */
function notOnThisVersion(action, version) {
  return new Failure(`${action} is not supported by the headless client on Minecraft ${version}`)
}

module.exports = { Failure, notOnThisVersion }
